// In a long list, a model gets its boxes for circumstances when it is ticked.
(() => {
  function addBoxes(fell) {
    const item = fell.closest("li");
    const blank = fell.closest(".tally").querySelector("template");
    if (!blank || item.querySelector(".circumstances")) return;
    const group = blank.content.firstElementChild.cloneNode(true);
    group.setAttribute("aria-label", item.textContent.trim());
    for (const box of group.querySelectorAll("input")) box.value = fell.value + box.value;
    item.append(group);
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches(".tally .fell :checked")) addBoxes(target);
  });
  document.querySelectorAll(".tally .fell :checked").forEach(addBoxes); // as Back or a draft left them
})();
