// What is typed or chosen in a form outlasts a redrawing, and the sending of another form.
(() => {
  const { reader } = document.currentScript.dataset;
  if (sessionStorage.draftsOf !== reader) Object.assign(sessionStorage, { draftsOf: reader, drafts: "{}" });

  // These change with each drawing, and do not say what a form is about.
  const PASSING = ["csrfmiddlewaretoken", "version", "number", "seen"];
  const NEVER_KEPT = ["hidden", "password", "file", "submit", "button"];
  const sent = new WeakSet();
  const fieldsOf = (form) => [...form.querySelectorAll(":is(input, select, textarea)[name]")];
  const formsIn = (node) => (node instanceof Element ? [node, ...node.querySelectorAll("form")] : [])
    .filter((each) => each.matches("form[method=post]"));
  const isChoice = ({ type }) => /^(checkbox|radio|select)/.test(type);
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  function nameOf(form) {
    const about = fieldsOf(form).filter(({ type, name }) => type === "hidden" && !PASSING.includes(name));
    const { pathname } = new URL(form.getAttribute("action") ?? "", location.href);
    const [first] = groupsOf(form).keys();
    return JSON.stringify([pathname, first, about.map(({ name, value }) => [name, value])]);
  }

  const groupsOf = (form) => fieldsOf(form).filter(({ type }) => !NEVER_KEPT.includes(type))
    .reduce((groups, field) => groups.set(field.name, [...groups.get(field.name) ?? [], field]), new Map());

  function valuesOf(field) {
    if (field.options) return [...field.selectedOptions].map(({ value }) => value);
    return !isChoice(field) || field.checked ? [field.value] : [];
  }

  function drawnValuesOf(field) {
    if (!field.options) return !isChoice(field) ? [field.defaultValue] : field.defaultChecked ? [field.value] : [];
    const chosen = [...field.options].filter((option) => option.defaultSelected);
    return (chosen.length || field.multiple ? chosen : [...field.options].slice(0, 1)).map(({ value }) => value);
  }

  function draftOf(form) {
    return [...groupsOf(form)]
      .map(([name, fields]) => ({ name, now: fields.flatMap(valuesOf), drawn: fields.flatMap(drawnValuesOf) }))
      .filter(({ now, drawn }) => !same(now, drawn));
  }

  function fill(form, draft) {
    const groups = groupsOf(form);
    for (const { name, now, drawn } of draft) {
      const fields = groups.get(name) ?? [];
      // Text is always put back. A choice gives way to one that has been saved since.
      if (fields.some(isChoice) && !same(fields.flatMap(drawnValuesOf), drawn)) continue;
      fields.forEach((field, place) => {
        if (field.options) {
          const isOffered = [...field.options].some(({ value }) => now.includes(value));
          if (isOffered) for (const option of field.options) option.selected = now.includes(option.value);
        } else if (isChoice(field)) field.checked = now.includes(field.value);
        else field.value = now[place] ?? field.value;
      });
    }
  }

  function carry({ from = [], to = [] }) {
    if (!from.length && !to.length) return;
    const drafts = JSON.parse(sessionStorage.drafts);
    for (const form of from) {
      const draft = sent.has(form) ? [] : draftOf(form);
      if (draft.length) drafts[nameOf(form)] = draft;
      else if (sent.has(form)) delete drafts[nameOf(form)];
    }
    for (const form of to) {
      const name = nameOf(form);
      if (!drafts[name]) continue;
      fill(form, drafts[name]);
      if (!from.length) form.closest("details")?.setAttribute("open", "");
      delete drafts[name];
    }
    sessionStorage.drafts = JSON.stringify(drafts);
  }

  document.addEventListener("input", ({ target }) => sent.delete(target.form), true);
  document.addEventListener("submit", ({ target }) => sent.add(target), true);
  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.elt.matches("form")) sent.add(detail.elt);
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful || detail.xhr.status === 422) sent.delete(detail.elt);
  });
  addEventListener("submit", ({ defaultPrevented }) => {
    if (!defaultPrevented) carry({ from: formsIn(document.body) }); // the page is about to go
  });

  carry({ to: formsIn(document.body) });
  new MutationObserver((changes) => {
    const forms = (kind) => changes.flatMap((change) => [...change[kind]].flatMap(formsIn));
    carry({
      from: forms("removedNodes").filter((form) => !form.isConnected),
      to: forms("addedNodes").filter((form) => form.isConnected),
    });
  }).observe(document.body, { subtree: true, childList: true });
})();
