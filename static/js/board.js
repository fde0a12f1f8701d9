// Taps on the hex map become requests; the server says which of them act, and which only look.
(() => {
  const HEX = 52; // a hex's width on the map
  const FINGER = 40; // and the least that it should have on a screen, in pixels
  const TOO_SMALL = 28; // to move to with one tap
  const DOUBLE_TAP_MS = 500;
  const board = document.getElementById("board");
  const frame = board.querySelector("[data-map]");
  const svg = frame.querySelector("svg");
  const byId = (id) => document.getElementById(id);
  const pieces = () => byId("hex-pieces");

  function focusFor(target) {
    const counter = target.closest("[data-unit].counter");
    const at = target.closest("[data-hex]")?.dataset.hex;
    if (!at) return { unit: "", at: "" };
    const { picked, offered } = pieces().dataset;
    const isOffered = offered.split(" ").includes(at);
    const held = pieces().querySelector(".picked");
    if (!counter || counter === held) return { unit: picked, at };
    if (!held) return { unit: counter.dataset.unit, at: isOffered ? at : "" };
    const isFriend = counter.dataset.side === held.dataset.side || counter.matches(".mover");
    const isInStack = counter.dataset.hex === held.dataset.hex;
    if (isFriend && (isInStack || !isOffered)) return { unit: counter.dataset.unit, at: "" };
    return { unit: picked, at };
  }

  function look(values) {
    htmx.ajax("GET", pieces().dataset.url, { source: frame, values });
  }

  const { width, height } = svg.viewBox.baseVal;
  const numbers = (text) => text.split(" ").map(Number);
  const lookAt = (x, y, zoom) => frame.dispatchEvent(new CustomEvent("look-at", { detail: { x, y, zoom } }));
  // The pixels to a map unit at which a box of this size just fits.
  const fit = (w, h) => Math.min(svg.clientWidth / w, svg.clientHeight / h);
  const zoomFor = (scale) => Math.max(1, scale / fit(width, height));

  function showBothForces() {
    const [left, top, right, bottom] = numbers(pieces().dataset.frame);
    lookAt((left + right) / 2, (top + bottom) / 2, zoomFor(Math.min(fit(right - left, bottom - top), FINGER / HEX)));
  }

  function follow() {
    const isSmall = HEX * svg.getScreenCTM().a < TOO_SMALL && pieces().dataset.offered;
    lookAt(...numbers(pieces().dataset.centre), isSmall ? zoomFor(FINGER / HEX) : undefined);
  }

  // The second half of a double tap could land on a hex that has only just become a move.
  let last = { timeStamp: -Infinity };
  function isSecondHalf(tap) {
    const isNear = Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < 16;
    const isSoon = tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    last = tap;
    return tap.detail > 0 && isNear && isSoon;
  }

  function actionFor(target) {
    const kind = board.querySelector("[name=tap-kind]:checked");
    const isReadable = HEX * svg.getScreenCTM().a >= TOO_SMALL;
    if (!kind || !isReadable || target.closest(".counter")) return null;
    return JSON.parse(kind.dataset.actions)[target.closest("[data-hex]")?.dataset.hex];
  }

  svg.addEventListener("click", (event) => {
    if (event.defaultPrevented || isSecondHalf(event)) return;
    const action = actionFor(event.target);
    if (!action) return look(focusFor(event.target));
    byId("taps").querySelector("[name=action]").value = action;
    byId("taps").requestSubmit();
  });
  board.querySelector('[href="#key"]').addEventListener("click", () => { byId("key").open = true; });
  board.addEventListener("toggle", ({ target }) => {
    if (target.open && target.matches(".confirm")) target.scrollIntoView({ block: "nearest" });
  }, true);
  // Two quick taps are two choices here, not a zoom.
  frame.addEventListener("dblclick", (event) => event.stopPropagation(), true);
  board.addEventListener("keydown", ({ key }) => key === "Escape" && look({ unit: "", at: "" }));

  board.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["Board-Ground"] = byId("hex-ground").dataset.digest;
  });

  // A redrawing keeps what is unfolded, a half-made choice of hex, and the keyboard's place.
  let kept = null;
  board.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    kept = {
      folds: [...board.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]),
      hex: detail.requestConfig.elt.id === "pulse" && byId("look-at")?.value,
      hadKeyboard: board.contains(document.activeElement),
      ...pieces().dataset,
      kind: [...board.querySelectorAll("[name=tap-kind]")].findIndex((each) => each.checked),
      number: byId("board-dock").dataset.number,
    };
  });
  document.addEventListener("htmx:afterSettle", () => {
    if (!kept) return;
    for (const [id, open] of kept.folds) byId(id)?.toggleAttribute("open", open);
    if (kept.hex && byId("look-at")) byId("look-at").value = kept.hex;
    if (kept.hadKeyboard && !board.contains(document.activeElement)) {
      byId("board-dock").focus({ preventScroll: true });
    }
    const now = pieces().dataset;
    if (kept.picked === now.picked && kept.number === byId("board-dock").dataset.number) {
      board.querySelectorAll("[name=tap-kind]")[kept.kind]?.toggleAttribute("checked", true);
    }
    if (kept.scene !== now.scene && !("looking" in now)) showBothForces();
    else if (kept.centre !== now.centre || kept.picked !== now.picked) follow();
    const news = [...byId("board-dock").querySelectorAll("[data-news]")].map((line) => line.innerText).join(" ");
    if (byId("announcer").textContent !== news) byId("announcer").textContent = news;
    kept = null;
  });
  board.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) byId("offline").hidden = true;
  });
  for (const type of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    board.addEventListener(type, () => { byId("offline").hidden = false; });
  }

  board.classList.add("live");
  showBothForces();
  if ("looking" in pieces().dataset) follow();
})();
