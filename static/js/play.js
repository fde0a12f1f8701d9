// Opens a zone without leaving the page, and lets the poll change the page without disturbing it.
(() => {
  const zoneLink = (key) => document.getElementById(`to-${key}`);
  let opened = new URLSearchParams(location.search).get("zone") ?? "";
  let folds = [];
  let headline = document.getElementById("headline").textContent;

  function mark() {
    document.querySelector(".zones [aria-current]")?.removeAttribute("aria-current");
    zoneLink(opened)?.setAttribute("aria-current", "true");
  }

  function countDown() {
    const clock = document.querySelector("[data-countdown]");
    if (!clock) return;
    const minutes = (new Date(clock.dataset.countdown) - Date.now()) / 60000;
    const [size, unit] = minutes > 2880 ? [1440, "day"] : minutes > 120 ? [60, "hour"] : [1, "minute"];
    const words = new Intl.RelativeTimeFormat(document.documentElement.lang);
    clock.textContent = minutes > 0 ? `(${words.format(Math.round(minutes / size), unit)})` : "";
  }

  function attend(id) {
    const element = document.getElementById(id);
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: "nearest" });
  }

  // On a phone the zone's card slides over the page, and must not hide the zone itself.
  function uncover() {
    const card = document.getElementById("zone");
    if (!card || getComputedStyle(card).position !== "fixed") return;
    const { top, bottom } = zoneLink(opened).getBoundingClientRect();
    const hidden = (top + bottom) / 2 + 60 - card.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, hidden);
  }

  function open(key) {
    opened = key;
    mark();
    history.replaceState(null, "", key ? `?zone=${key}` : location.pathname);
    const slot = document.getElementById("zone-slot");
    if (!key) return slot.replaceChildren();
    zoneLink(key).dispatchEvent(new Event("zone-opened", { bubbles: true }));
    htmx.ajax("GET", `${location.pathname}?zone=${key}`, { source: slot, target: slot, swap: "innerHTML" }).catch(() => {});
  }

  function close() {
    const link = zoneLink(opened);
    open("");
    link?.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest("[data-zone]");
    if (!link) return;
    event.preventDefault();
    if (link.dataset.zone) open(link.dataset.zone);
    else close();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && opened) close();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "table" && opened) detail.parameters.zone = opened;
  });
  document.addEventListener("htmx:beforeRequest", countDown);
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { verb, parameters } = detail.requestConfig;
    if (!new URL(detail.xhr.responseURL).pathname.startsWith(location.pathname)) {
      detail.shouldSwap = false; // signed out meanwhile, and sent to the sign-in page
      return location.reload();
    }
    if (verb === "get") {
      // An answer that came too late is dropped. The next poll still carries the old version.
      const late = detail.target.id === "table"
        ? (parameters.zone ?? "") !== opened || document.querySelector(".map.dragging, #table .htmx-request")
        : detail.target.id === "zone-slot" && !opened;
      if (late) detail.shouldSwap = false;
    }
    folds = [...document.querySelectorAll("#table details[id]")].map(({ id, open }) => [id, open]);
  });
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
    mark();
    countDown();
    if (detail.requestConfig.verb === "post") {
      open("");
      attend((detail.xhr.status === 200 && detail.requestConfig.elt.dataset.then) || "todo");
    } else if (detail.target.id === "zone-slot") {
      attend("zone");
      uncover();
    }
    const now = document.getElementById("headline").textContent;
    if (now !== headline) document.getElementById("announcer").textContent = headline = now;
  });
  for (const type of ["htmx:sendError", "htmx:responseError", "htmx:beforeOnLoad"]) {
    document.addEventListener(type, () => {
      document.getElementById("offline").hidden = type === "htmx:beforeOnLoad";
    });
  }
  countDown();
})();
