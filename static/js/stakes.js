// Offers a challenger only the places that can be fought for against the chosen opponent.
(() => {
  function narrow() {
    const select = document.getElementById("challenge-stake");
    if (!select) return;
    const rival = select.form.elements.rival.value;
    const groups = [...select.querySelectorAll("optgroup")];
    for (const group of groups) {
      group.hidden = group.disabled = Boolean(rival) && !group.dataset.rivals.split(" ").includes(rival);
    }
    if (select.selectedOptions[0].parentElement.disabled) select.value = "";
    select.required = groups.some((group) => !group.disabled);
    document.getElementById("stake-field").hidden = !select.required;
  }

  for (const type of ["change", "htmx:afterSettle"]) document.addEventListener(type, narrow);
  narrow();
})();
