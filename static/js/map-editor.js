// Taps on the map in the editor. Without this, zones are plain links and points are typed.
(() => {
  const RETRY_MS = 2000;
  const SLOW_MS = 600;
  const NEAR = 12; // in pixels: a tap this near one that still waits is the same tap again
  const NO_ANSWER = [0, 502, 503, 504];
  const byId = (id) => document.getElementById(id);
  const editor = () => byId("editor");
  const percent = (part, whole) => Math.round((10000 * part) / whole) / 100;
  const island = () => editor().querySelector("svg.island");
  let opened = [];

  // Taps wait in line, and each is sent once the one before it is answered. A tap on the map is
  // read only then, since what it means depends on that answer.
  const line = [];
  let slow = 0;

  function add(tap) {
    line.push(tap);
    if (line.length > 1) return;
    byId("refused").hidden = true;
    slow = setTimeout(() => { byId("saving").hidden = !byId("offline").hidden; }, SLOW_MS);
    next();
  }

  function next() {
    while (line.length && !(line[0].request ??= requestAt(line[0]))) line.shift();
    if (!line.length) {
      clearTimeout(slow);
      byId("saving").hidden = true;
      return;
    }
    const { values } = line[0].request;
    if (values?.has("version")) values.set("version", editor().querySelector("[name=version]").value);
    send();
  }

  function send() {
    const { verb, path, values } = line[0].request;
    htmx.ajax(verb, path.split("#")[0], { source: editor(), values }).catch(() => {});
  }

  function requestAt({ point, zone, name }) {
    const form = editor().querySelector("[data-point]");
    if (!form) {
      const { x, y } = point.matrixTransform(island().getScreenCTM());
      const link = byId(zone) ?? document.elementFromPoint(x, y)?.closest("a[data-zone]");
      return link && { verb: "get", path: link.getAttribute("href") };
    }
    const place = [percent(point.x, editor().dataset.width), percent(point.y, editor().dataset.height)];
    if (place.some((part) => part < 0 || part > 100)) return null;
    const values = new FormData(form);
    values.set("across", place[0]);
    values.set("down", place[1]);
    if (values.has("name")) values.set("name", name);
    return { verb: "post", path: form.getAttribute("action"), values };
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#editor svg.island") || event.defaultPrevented) return; // the end of a drag is no tap
    event.preventDefault();
    const { clientX: x, clientY: y } = event;
    const zone = event.target.closest("a[data-zone]")?.id;
    if (event.detail && Math.hypot(x - line.at(-1)?.x, y - line.at(-1)?.y) < NEAR) return;
    // A name that was typed goes with this tap, and not with the next.
    const box = editor().querySelector("[data-point] [name=name]");
    const name = box?.value ?? "";
    if (box) box.value = box.defaultValue = "";
    add({ x, y, zone, name, point: new DOMPoint(x, y).matrixTransform(island().getScreenCTM().inverse()) });
  });

  document.addEventListener("htmx:configRequest", (event) => {
    const { elt, verb, path, formData: values } = event.detail;
    if (elt === editor()) return;
    event.preventDefault();
    const what = `${path} ${new URLSearchParams(values)}`;
    if (what !== line.at(-1)?.what) add({ what, request: { verb, path, values } });
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const isLost = NO_ANSWER.includes(detail.xhr.status);
    byId("offline").hidden = !isLost;
    if (!isLost) return;
    byId("saving").hidden = true;
    setTimeout(send, RETRY_MS); // the same request, so the server knows it if it did arrive
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (NO_ANSWER.includes(detail.xhr.status)) return;
    if (!detail.serverResponse.includes('id="editor"')) {
      detail.shouldSwap = false; // signed out, or the map is gone: a whole page will say so
      line.length = 0;
      location.reload();
    }
    opened = [...editor().querySelectorAll("details[open]")].map(({ id }) => id);
  });

  document.addEventListener("htmx:afterSwap", () => {
    for (const id of opened) byId(id)?.setAttribute("open", "");
  });

  document.addEventListener("htmx:afterSettle", () => {
    const tool = byId("tool");
    const refusal = tool.querySelector("[role=alert]");
    line.shift();
    if (line.length && refusal) Object.assign(byId("refused"), { textContent: refusal.textContent, hidden: false });
    next();
    if (document.activeElement === document.body || document.activeElement.matches("[data-zone]")) {
      tool.focus({ preventScroll: true });
    }
    if (!line.length && (tool.contains(document.activeElement) || refusal)) {
      tool.firstElementChild.scrollIntoView({ block: "nearest" });
    }
  });

  addEventListener("beforeunload", (event) => {
    if (line.some(({ request }) => request?.verb !== "get")) event.preventDefault();
  });
})();
