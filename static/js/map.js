// Pan and zoom for the island and the hex board. The island's pieces and names keep their size,
// and names give way to each other.
(() => {
  const MAX_ZOOM = 80;
  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  const numbers = (element) => element.dataset.box.split(" ").map(Number);
  const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  // By the chart's size, so that a map which is drawn again is still zoomed as it was.
  const views = new Map();

  function enliven(frame) {
    const svg = frame.querySelector(":scope > svg");
    const { width, height } = svg.viewBox.baseVal;
    const size = `${width} ${height}`;
    if (!views.has(size)) views.set(size, { x: width / 2, y: height / 2, zoom: 1 });
    const view = views.get(size);
    const rows = [...svg.querySelectorAll(".pieces")].map(numbers);
    const names = [...svg.querySelectorAll(".name")]
      .map((element) => ({ element, box: numbers(element), rank: Number(element.dataset.rank) }))
      .sort((a, b) => b.rank - a.rank);
    // On tiles a name may be smaller, and must fit, so it is measured in the reader's own font.
    const isSnug = svg.querySelector(".snug");
    const [span, least, roomy] = isSnug ? [1.8, 0.6, 36] : [2.5, 0.69, 27];
    if (isSnug) for (const { element, box } of names) box[2] = element.getBBox().width || box[2];
    const rooms = names.map(({ box }) => box[5]).sort((a, b) => a - b);
    const pointers = new Map();
    let unit = 1; // map units to a pixel
    let pin = 0;
    let travelled = 0;

    function declutter() {
      const taken = rows.map(([x, y, w]) => [x - (w * pin) / 2, y - 16 * pin, x + (w * pin) / 2, y + 5 * pin]);
      for (const { element, box: [x, y, w, top, h, room] } of names) {
        const fit = clamp((span * room) / (w * pin), Math.min(1, (least * unit) / pin), 1);
        const scale = pin * fit;
        const box = [x - (w * scale) / 2, y + (top + 1) * scale, x + (w * scale) / 2, y + (top + h - 1) * scale];
        const shown = room > 5 * unit && !taken.some((other) => overlap(box, other));
        if (shown) taken.push(box);
        element.style.setProperty("--fit", fit);
        element.setAttribute("visibility", shown ? "visible" : "hidden");
      }
    }

    function show() {
      const screen = svg.getBoundingClientRect();
      if (!screen.width) return;
      unit = Math.max(width / screen.width, height / screen.height) / view.zoom;
      const [w, h] = [width / view.zoom, height / view.zoom];
      view.x = clamp(view.x, w / 2, width - w / 2);
      view.y = clamp(view.y, h / 2, height - h / 2);
      svg.setAttribute("viewBox", `${view.x - w / 2} ${view.y - h / 2} ${w} ${h}`);
      frame.classList.toggle("zoomed", view.zoom > 1);
      if (!rooms.length) return;
      const wanted = unit * clamp(rooms[rooms.length >> 1] / unit / roomy, 0.72, 1.15);
      if (wanted === pin) return;
      pin = wanted;
      frame.style.setProperty("--pin", pin);
      for (const pattern of svg.querySelectorAll(".livery")) {
        pattern.setAttribute("patternTransform", `scale(${pin})`);
      }
      declutter();
    }

    // The point under the finger or the mouse stays where it is.
    function zoom(factor, at) {
      const screen = svg.getBoundingClientRect();
      const next = clamp(view.zoom * factor, 1, Number(frame.dataset.map) || MAX_ZOOM);
      const shift = unit * (1 - view.zoom / next);
      if (at) {
        view.x += (at.clientX - screen.left - screen.width / 2) * shift;
        view.y += (at.clientY - screen.top - screen.height / 2) * shift;
      }
      view.zoom = next;
      show();
    }

    function pan(across, down) {
      view.x -= across * unit;
      view.y -= down * unit;
      show();
    }

    const inView = (x, y) => Math.max(Math.abs(x - view.x) / width, Math.abs(y - view.y) / height) < 0.5 / view.zoom;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

    svg.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) pointers.clear();
      if (event.button === 0) pointers.set(event.pointerId, event);
      travelled = 0;
    });
    svg.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last || !event.buttons) return;
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      pointers.set(event.pointerId, event);
      travelled += apart(event, last);
      if (travelled > 8) frame.classList.add("dragging");
      if (other) zoom(apart(event, other) / (apart(last, other) || 1), other);
      else pan(event.clientX - last.clientX, event.clientY - last.clientY);
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      svg.addEventListener(type, (event) => {
        pointers.delete(event.pointerId);
        frame.classList.remove("dragging");
      });
    }
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    svg.addEventListener("click", (event) => {
      if (travelled > 8 && event.detail) event.preventDefault(); // the end of a drag is no tap
    });
    svg.addEventListener("dblclick", (event) => zoom(2, event));
    // A bare wheel scrolls the page until the map has been zoomed.
    svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey && view.zoom === 1) return;
      event.preventDefault();
      zoom(Math.exp(clamp(-event.deltaY, -40, 40) / 120), event);
    }, { passive: false });
    frame.addEventListener("focusin", ({ target }) => {
      const name = names.find(({ element }) => element.dataset.name === target.dataset.zone);
      if (!name || !target.matches(":focus-visible")) return;
      const [x, y] = name.box;
      if (inView(x, y)) return;
      Object.assign(view, { x, y });
      show();
    });
    // A zone too small to see is brought close when it is opened.
    frame.addEventListener("zone-opened", ({ target }) => {
      const [x, y, , , , room] = names.find(({ element }) => element.dataset.name === target.dataset.zone).box;
      if (room > 8 * unit && inView(x, y)) return;
      Object.assign(view, { x, y });
      zoom(Math.max(1, (16 * unit) / (room || 1)));
    });
    frame.addEventListener("look-at", ({ detail: { x, y, zoom: factor } }) => {
      if (!factor && inView(x, y)) return;
      Object.assign(view, { x, y, zoom: factor ?? view.zoom });
      show();
    });
    frame.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
      if (!step || view.zoom === 1) return;
      event.preventDefault();
      pan(...step);
    });
    for (const button of frame.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
    }

    frame.querySelector(".map-tools").hidden = false;
    frame.classList.add("live");
    show();
    new ResizeObserver(show).observe(svg);
  }

  const enlivenAll = () => document.querySelectorAll("[data-map]:not(.live)").forEach(enliven);
  document.addEventListener("htmx:afterSwap", enlivenAll);
  enlivenAll();
})();
