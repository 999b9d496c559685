// The picture, the overlay and the numbers beside it, and the pointer and keys on it.

const byId = (id) => document.getElementById(id);
const canvas = byId("canvas");
let shown = null;

/** Applies a transform that the server computed. */
function apply(matrix, x, y) {
  const point = matrix.transformPoint({ x, y });
  return [point.x / point.w, point.y / point.w];
}

/** From a view's own coordinates, scrolled, to the window. */
const space = (entry) => (entry ? new DOMMatrix(entry.absoluteTransform).translate(-entry.bounds[0], -entry.bounds[1]) : new DOMMatrix());

const superview = (inspection, entry) => inspection.views.find(({ path }) => path === entry.path.replace(/\.[^.]*$|^root$/, ""));

function outline(id, matrix, [x, y, width, height]) {
  const corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map((corner) => apply(matrix, ...corner));
  byId(id).setAttribute("points", corners.flat().every(Number.isFinite) ? corners.join(" ") : "");
}

export function showPicture(image) {
  const picture = byId("picture");
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(image);
}

export function showGeometry(inspection, entry) {
  shown = inspection;
  canvas.style.setProperty("--aspect", inspection.canvas[2] / inspection.canvas[3]);
  byId("overlay").setAttribute("viewBox", inspection.canvas.join(" "));
  outline("overlay-frame", space(superview(inspection, entry)), entry.frame);
  outline("overlay-bounds", space(entry), entry.bounds);
  const [x, y, width, height] = entry.bounds;
  const anchor = apply(space(entry), x + width * entry.anchorPoint[0], y + height * entry.anchorPoint[1]);
  for (const id of ["overlay-ring", "overlay-anchor"]) byId(id).setAttribute("d", anchor.every(Number.isFinite) ? `M${anchor}h0` : "");
  const values = { frame: entry.frame, bounds: entry.bounds, center: entry.center, transform: entry.absoluteTransform };
  for (const [name, numbers] of Object.entries(values)) {
    byId(`shown-${name}`).textContent = numbers.map((value) => +Number(value).toFixed(name === "transform" ? 4 : 2)).join(", ");
  }
}

export function pictureSide() {
  const { width, height } = byId("stage").getBoundingClientRect();
  return Math.round(Math.min(1600, Math.max(300, Math.max(width, height) * devicePixelRatio)));
}

function windowPoint({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const [x, y, width, height] = shown.canvas;
  return [x + (clientX - box.left) / box.width * width, y + (clientY - box.top) / box.height * height];
}

/** `pick` selects the view at a window point and gives its entry. `beginMove` gives a function that moves it from where it is. */
export function listen({ pick, beginMove }) {
  canvas.addEventListener("pointerdown", async (down) => {
    if (!shown || down.button !== 0) return;
    canvas.setPointerCapture(down.pointerId);
    const start = windowPoint(down);
    let latest = down;
    let follow = () => {};
    const drag = new AbortController();
    canvas.addEventListener("pointermove", (event) => {
      latest = event;
      follow();
    }, { signal: drag.signal });
    canvas.addEventListener("lostpointercapture", () => drag.abort(), { signal: drag.signal });

    const entry = await pick(start);
    if (!entry || entry.path === "root") return;
    // Depth is dropped first, because it is the flattened map that has to be undone.
    const flattened = Object.assign(space(superview(shown, entry)), { m13: 0, m23: 0, m43: 0 });
    const [toSuperview, moveBy] = [flattened.inverse(), beginMove()];
    let isMoving = false;
    follow = () => {
      isMoving ||= Math.hypot(latest.clientX - down.clientX, latest.clientY - down.clientY) > 3;
      const [from, to] = [apply(toSuperview, ...start), apply(toSuperview, ...windowPoint(latest))];
      if (isMoving) moveBy([to[0] - from[0], to[1] - from[1]]);
    };
    follow();
  });
  canvas.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!direction) return;
    event.preventDefault();
    beginMove()(direction.map((unit) => unit * (event.shiftKey ? 10 : 1)));
  });
}
