// No page polls while it is hidden, and one that has been left alone polls seldom.
(() => {
  const LEFT_ALONE_MS = 15 * 60 * 1000;
  const SELDOM_MS = 15 * 1000;
  const asked = new WeakMap();
  let stirred = Date.now();
  const stir = () => { stirred = Date.now(); };

  for (const type of ["pointerdown", "keydown", "visibilitychange"]) document.addEventListener(type, stir, true);
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status === 200) stir(); // a poll that finds nothing new is answered with 204
  });
  document.addEventListener("htmx:configRequest", (event) => {
    const { elt, verb, headers } = event.detail;
    if (verb !== "get" || !elt.matches("[hx-trigger^=every]")) return;
    const now = Date.now();
    const isTooSoon = now - stirred > LEFT_ALONE_MS && now - asked.get(elt) < SELDOM_MS;
    if (document.hidden || isTooSoon) return event.preventDefault();
    asked.set(elt, now);
    // The swap would keep these as they are, so the server need not send them again.
    headers.Kept = [...elt.querySelectorAll("[hx-preserve]")].map(({ id }) => id).join(" ");
  });
})();
