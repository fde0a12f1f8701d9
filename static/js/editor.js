// The list editor's comforts: a running total, and rows that come and go without a reload.
// The server reads and checks the list, so the form works without any of this.
(() => {
  const form = document.querySelector("form.editor");
  if (!form) return;
  const rows = form.querySelector(".editor-rows");
  const text = form.elements.text;
  const field = (row, name) => row.querySelector(`[name="${name}"]`);
  const isUsed = (row) => field(row, "name").value || field(row, "each").value;

  function number(typed, ifEmpty) {
    const plain = typed.normalize("NFKC").replace("−", "-").replace(",", ".").replace(/[\sx×]/gi, "");
    return plain ? parseFloat(plain) : ifEmpty;
  }

  function showTotal() {
    if (text.value.trim()) return; // pasted text is totalled by the server, through htmx
    let total = 0;
    for (const row of rows.children) {
      total += number(field(row, "quantity").value, 1) * number(field(row, "each").value, 0);
    }
    total = Math.round(total * 100) / 100;
    const reading = form.querySelector("#editor-reading");
    reading.querySelector("strong").textContent = Number.isNaN(total)
      ? "?"
      : total.toLocaleString(document.documentElement.lang);
    const meter = reading.querySelector("meter");
    if (!meter) return;
    meter.value = Number.isFinite(total) ? total : 0;
    meter.classList.toggle("error", total > meter.max);
    reading.querySelector(".badge").hidden = !(total > meter.max);
  }

  function emptyRow() {
    const row = rows.lastElementChild.cloneNode(true);
    for (const input of row.querySelectorAll("input, select")) input.value = "";
    for (const note of row.querySelectorAll(".errorlist, .badge")) note.remove();
    field(row, "name").removeAttribute("autofocus");
    row.querySelector("details").open = false;
    return row;
  }

  function addRow() {
    return rows.children.length < form.dataset.maxRows && rows.appendChild(emptyRow());
  }

  form.addEventListener("input", () => {
    if (isUsed(rows.lastElementChild)) addRow();
    showTotal();
  });
  form.addEventListener("htmx:afterSettle", showTotal);

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.value === "more") {
      const row = addRow();
      if (!row) return; // the server turns a list this long into text
      event.preventDefault();
      field(row, "name").focus();
    } else if (button.value === "sample") {
      const hasWork = text.value.trim() || [...rows.children].some(isUsed);
      if (hasWork && !confirm(button.dataset.confirm)) event.preventDefault();
    } else if ("remove" in button.dataset) {
      const row = button.closest(".editor-row");
      field(row.nextElementSibling ?? rows.appendChild(emptyRow()), "name").focus();
      row.remove();
      showTotal();
    }
  });

  // Cells copied from a spreadsheet belong in the text box, wherever they are pasted.
  rows.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text");
    if (!/[\t\n]/.test(pasted.trim()) || text.value.trim()) return;
    event.preventDefault();
    text.closest("details").open = true;
    text.value = pasted;
    text.focus();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Back from the preview loads the page afresh, so its history entry keeps what was typed.
  const values = (row) => [...row.querySelectorAll("input, select")];
  function keepDraft() {
    const typed = [...rows.children].map((row) => values(row).map((input) => input.value));
    history.replaceState({ ...history.state, draft: { text: text.value, rows: typed } }, "");
  }

  function bringBack(draft) {
    text.value = draft.text;
    if (draft.text) text.closest("details").open = true;
    rows.replaceChildren(
      ...draft.rows.map((typed) => {
        const row = emptyRow();
        values(row).forEach((input, n) => (input.value = typed[n] ?? ""));
        return row;
      }),
    );
    showTotal();
    if (draft.text) text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  form.addEventListener("change", keepDraft);
  form.addEventListener("submit", keepDraft);
  // After the browser has put back the fields that it remembers, which may be in other rows.
  addEventListener("pageshow", (event) => {
    const [{ type }] = performance.getEntriesByType("navigation");
    const draft = history.state?.draft;
    if (draft && !event.persisted && type !== "navigate") bringBack(draft);
  });

  for (const button of rows.querySelectorAll("[data-remove]")) button.hidden = false;
})();
