// Keeps the table's page up to date without disturbing the hand that is using it.
(() => {
  const HOLD_MS = 300;
  const byId = (id) => document.getElementById(id);
  const show = (id, shown) => { byId(id).hidden = !shown; };
  const secrets = () => document.querySelectorAll("[data-secret]");
  document.documentElement.classList.add("scripted");

  // A card: a long press shows it until the finger lifts, and a tap toggles it.
  let press = null;
  document.addEventListener("pointerdown", ({ target, timeStamp }) => {
    const card = target.closest("[data-secret] > summary")?.parentElement;
    press = card ? { card, at: timeStamp, wasOpen: card.open } : null;
    if (card) card.open = true;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, ({ timeStamp }) => {
      if (!press) return;
      press.card.open = type === "pointerup" && !press.wasOpen && timeStamp - press.at < HOLD_MS;
      press = null;
    });
  }
  document.addEventListener("contextmenu", (event) => { if (press) event.preventDefault(); });
  document.addEventListener("visibilitychange", () => secrets().forEach((card) => { card.open = false; }));

  document.addEventListener("click", (event) => {
    const { target } = event;
    // A click with no detail came from the keyboard, and toggles the card as usual.
    if (event.detail && target.closest("[data-secret] > summary")) event.preventDefault();
    if (target.closest(".toasts .notice")) target.closest(".notice").hidden = true;
    target.closest("[data-step]")?.parentElement.querySelector("input")
      .stepUp(Number(target.closest("[data-step]").dataset.step));
    if (target.closest("[data-leave]")) {
      event.preventDefault();
      location.replace(target.closest("a").href); // so that Back does not lead to the card
    }
  });
  if (!byId("table")) return;

  // A part is replaced only if the server now draws it differently, so the rest keep what is typed.
  const drawn = new WeakMap();
  const drawing = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  const hasParts = (part) => part.hasAttribute("data-parts");
  const remember = (part) => {
    if (hasParts(part)) [...part.children].forEach(remember);
    else drawn.set(part, { html: drawing(part), open: part.open });
  };
  const isSending = (part) => part.querySelector("form.htmx-request[hx-sync]");

  function replace(old, fresh) {
    const focused = old.contains(document.activeElement) && document.activeElement;
    remember(fresh);
    // A fold stays as its user left it, unless the server has changed its mind about it.
    if (fresh.matches("details") && fresh.open === drawn.get(old).open) fresh.open = old.open;
    old.replaceWith(fresh);
    htmx.process(fresh);
    if (!focused) return;
    const twin = byId(focused.id) ?? fresh.querySelector("summary, button:enabled");
    twin?.focus({ preventScroll: true });
  }

  function patch(old, fresh) {
    if (!hasParts(fresh)) {
      if (drawn.get(old).html !== drawing(fresh) && !isSending(old)) replace(old, fresh);
      return;
    }
    const parts = [...fresh.children];
    for (const part of [...old.children]) if (!parts.some(({ id }) => id === part.id)) part.remove();
    parts.forEach((part, place) => {
      const kept = [...old.children].find(({ id }) => id === part.id);
      if (old.children[place] !== kept || !kept) old.insertBefore(kept ?? part, old.children[place] ?? null);
      if (kept) return patch(kept, part);
      remember(part);
      htmx.process(part);
    });
  }

  function follow(html, isOwnTap) {
    const table = byId("table");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("table");
    // Answers can overtake each other on bad Wi-Fi.
    if (!fresh || Number(fresh.dataset.version) < Number(table.dataset.version)) return;
    const phase = byId("phase").textContent;
    const latest = () => document.querySelector(".table-log .sentence")?.textContent ?? "";
    const before = latest();
    table.dataset.version = fresh.dataset.version;
    patch(table, fresh);
    if (latest() !== before) byId("announcer").textContent = latest();
    const isTyping = document.activeElement.matches("input, select");
    if (byId("phase").textContent !== phase && (isOwnTap || !isTyping)) scrollTo({ top: 0 });
  }

  remember(byId("table"));
  const isPulse = ({ requestConfig }) => requestConfig?.verb === "get";
  document.addEventListener("htmx:configRequest", (event) => {
    if (event.detail.verb !== "get") return;
    event.detail.parameters.version = byId("table").dataset.version;
  });

  // A tap with no answer is sent again as it was, token and all, once the server answers a poll.
  // Until then the page stays as it is, so that a second tap by hand is the same tap too.
  const lost = new Map();
  const subjectOf = ({ path, formData }) => [path, formData.get("side"), formData.get("model")].join();
  function note(request, isLost) {
    if (isLost) lost.set(subjectOf(request), request);
    else lost.delete(subjectOf(request));
    show("lost", lost.size);
  }
  function sendAgain() {
    const source = byId("companion");
    const [{ path, formData: values }] = lost.values();
    if (!source.matches(".htmx-request")) htmx.ajax("POST", path, { source, values }).catch(() => {});
  }

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.elt.matches("form")) note(detail.requestConfig, false); // the later tap stands
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { status, responseText } = detail.xhr;
    detail.shouldSwap = false;
    show("offline", isPulse(detail) && status >= 400);
    if (isPulse(detail)) {
      if (lost.size && status < 400) return sendAgain();
    } else {
      byId("refusal").textContent = status === 422 ? responseText : "";
      show("refusal", status === 422);
      note(detail.requestConfig, status > 501); // a proxy's word that the server is away
      show("failed", status >= 400 && status <= 501 && status !== 422);
      detail.requestConfig.elt.classList.remove("htmx-request");
    }
    if (status === 200) follow(responseText, !isPulse(detail));
  });
  for (const type of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(type, ({ detail }) => {
      if (isPulse(detail)) show("offline", true);
      else note(detail.requestConfig, true);
    });
  }
})();
