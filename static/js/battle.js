// Lets the poll change a battle's page without disturbing whoever is using it.
(() => {
  const FOCUSABLE = "a, button, summary, textarea";
  const show = (id, shown) => { document.getElementById(id).hidden = !shown; };
  const BOXES = "#battle details[open] :is(textarea, #meeting .field input), #meeting textarea";
  const isWriting = () => [...document.querySelectorAll(BOXES)].some(
    (box) => box === document.activeElement || box.value !== box.defaultValue
      || box.closest("[data-unsent]"),
  );
  const controls = () => [...document.querySelectorAll(`#battle :is(${FOCUSABLE})`)];
  const nameOf = (control) => `${control.closest("[id]").id} ${control.textContent.trim()}`;
  let folds = [];
  let focused = null;

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    // The answer is dropped. The next poll still carries the old version, so nothing is missed.
    // The meeting's own poll replaces no box, so it need not wait.
    if (detail.target.id === "battle") {
      detail.shouldSwap = !isWriting();
      show("behind", !detail.shouldSwap);
    }
    folds = [...document.querySelectorAll("#battle details[id]")].map(({ id, open }) => [id, open]);
    focused = controls().includes(document.activeElement) ? nameOf(document.activeElement) : null;
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
    controls().find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
    if (target.id !== "battle") return;
    const latest = document.querySelector(".battle-log > li:last-child .sentence");
    document.getElementById("announcer").textContent = latest?.textContent ?? "";
  });
  for (const type of ["htmx:sendError", "htmx:responseError", "htmx:beforeOnLoad"]) {
    document.addEventListener(type, () => show("offline", type !== "htmx:beforeOnLoad"));
  }
})();
