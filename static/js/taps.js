// One tap is one action, on every page. The server's half is supplyline/repeats.py.
(() => {
  // The server takes a form with the same token, `tap` and content for a repeat. So `tap` stays
  // the same until an answer has come, and the form may then be sent again on purpose.
  const fresh = () => Math.random().toString(36).slice(2);
  const isReturn = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!isReturn || !sessionStorage.tap) sessionStorage.tap = fresh();
  const unanswered = new WeakMap();
  const tapOf = (form) => unanswered.get(form) ?? unanswered.set(form, fresh()).get(form);

  document.addEventListener("formdata", ({ formData }) => {
    if (formData.has("csrfmiddlewaretoken")) formData.set("tap", sessionStorage.tap);
  }, true);
  // htmx may hold a second tap back until the first is answered, so it is marked as it is made.
  document.addEventListener("submit", (event) => { event.tap = tapOf(event.target); }, true);
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const form = detail.elt.closest("form");
    if (form && detail.verb === "post") detail.parameters.tap = detail.triggeringEvent?.tap ?? tapOf(form);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status < 500) unanswered.delete(detail.elt.closest("form"));
  });

  // When another control comes under the spot that was just tapped, a shield covers the spot for
  // a moment. So the second half of a double tap lands on nothing. Keys are never held back.
  const DOUBLE_TAP_MS = 500; // after the tap
  const REACTION_MS = 300; // after the change, for a tap repeated at a slow answer
  const WATCH_MS = 6000;
  const FINGER = 24;
  const shield = document.createElement("div");
  shield.id = "tap-shield";
  shield.style.cssText = `position: fixed; z-index: 2147483647; width: ${2 * FINGER}px; height: ${2 * FINGER}px; touch-action: manipulation`;
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  let tap = null;
  let known = [];
  let lifting = 0;

  function controlsUnder({ x, y }) {
    const reach = FINGER / 2;
    return [[x, y], [x - reach, y], [x + reach, y], [x, y - reach], [x, y + reach]]
      .map((point) => document.elementsFromPoint(...point).find((each) => each !== shield))
      .map((top) => top?.closest("a, button, input, label, summary"))
      .filter((control) => control instanceof HTMLElement && !control.disabled);
  }

  function look() {
    if (!tap || Date.now() - tap.at > WATCH_MS) return;
    const before = known;
    known = controlsUnder(tap);
    if (known.every((control) => before.includes(control))) return;
    Object.assign(shield.style, { left: `${tap.x - FINGER}px`, top: `${tap.y - FINGER}px` });
    if (!shield.isConnected) document.documentElement.append(shield);
    clearTimeout(lifting);
    lifting = setTimeout(() => shield.remove(), Math.max(REACTION_MS, tap.at + DOUBLE_TAP_MS - Date.now()));
  }

  addEventListener("click", (event) => {
    if (event.target === shield) return event.stopPropagation();
    if (!event.detail) return; // by a key
    tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    known = controlsUnder(tap);
    sessionStorage.lastTap = JSON.stringify(tap); // the answer may be another page
  }, true);

  tap = JSON.parse(sessionStorage.lastTap ?? "null");
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open", "disabled"] };
  // From the first frame on, since to look sooner would lay out a page that has no styles yet.
  requestAnimationFrame(() => {
    look();
    new MutationObserver(look).observe(document, changes);
  });
})();
