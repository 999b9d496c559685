// The sliders of the selected view. Each reads and writes one number of its JSON.

import { geometry, get, hasGeometry, put, setGeometry, setStep, step } from "./scene.js";

const place = (key, index, needsGeometry = false) => ({
  needsGeometry,
  read: (view, entry) => geometry(view, entry, key)[index],
  write: (view, entry, value) => setGeometry(view, entry, key, index, value),
});

const plain = (key, fallback) => ({
  read: (view) => Number(get(view, key) ?? fallback),
  write: (view, entry, value) => put(view, key, value),
});

const pair = (value, fallback) => (Array.isArray(value) ? [...value] : value ? Object.values(value) : fallback);

const offset = (index) => ({
  read: (view) => Number(pair(get(view, "shadowOffset"), [0, -3])[index]),
  write: (view, entry, value) => put(view, "shadowOffset", pair(get(view, "shadowOffset"), [0, -3]).with(index, value)),
});

const factor = (name, neutral) => ({
  read: (view, entry) => Number([step(view, entry, name) ?? neutral].flat()[0]),
  write: (view, entry, value) => setStep(view, entry, name, value === neutral ? undefined : value),
});

const angle = (name) => ({
  read(view, entry) {
    const value = step(view, entry, name) ?? 0;
    return /deg|°/.test(value) ? parseFloat(value) : parseFloat(value) * 180 / Math.PI;
  },
  write: (view, entry, value) => setStep(view, entry, name, value === 0 ? undefined : `${value}deg`),
});

const move = (index) => ({
  read: (view, entry) => Number(pair(step(view, entry, "translate"), [0, 0])[index]),
  write: (view, entry, value) => setStep(view, entry, "translate", pair(step(view, entry, "translate"), [0, 0]).with(index, value)),
});

/** What dragging changes: the center, or the translation where layout owns the center. */
export const position = (view) => (hasGeometry(view) ? [place("center", 0), place("center", 1)] : [move(0), move(1)]);

// Label, least, most, step, and the number's place in the JSON.
const groups = {
  "Bounds": [
    ["origin x", -200, 200, 1, place("bounds", 0)], ["origin y", -200, 200, 1, place("bounds", 1)],
    ["width", 0, 400, 1, place("bounds", 2, true)], ["height", 0, 400, 1, place("bounds", 3, true)],
  ],
  "Position": [
    ["center x", -100, 500, 1, place("center", 0, true)], ["center y", -100, 700, 1, place("center", 1, true)],
    ["anchor x", -0.5, 1.5, 0.05, place("anchorPoint", 0)], ["anchor y", -0.5, 1.5, 0.05, place("anchorPoint", 1)],
  ],
  "Transform": [
    ["scale", 0, 3, 0.05, factor("scale", 1)], ["rotation", -180, 180, 1, angle("rotate")],
    ["tilt x", -180, 180, 1, angle("rotateX")], ["tilt y", -180, 180, 1, angle("rotateY")],
    ["perspective", 0, 1500, 10, factor("perspective", 0)],
    ["translate x", -200, 200, 1, move(0)], ["translate y", -200, 200, 1, move(1)],
  ],
  "Look": [
    ["corner radius", 0, 100, 1, plain("cornerRadius", 0)], ["border", 0, 20, 0.5, plain("borderWidth", 0)],
    ["alpha", 0, 1, 0.05, plain("alpha", 1)],
  ],
  "Shadow": [
    ["opacity", 0, 1, 0.05, plain("shadowOpacity", 0)], ["radius", 0, 50, 1, plain("shadowRadius", 3)],
    ["offset x", -40, 40, 1, offset(0)], ["offset y", -40, 40, 1, offset(1)],
  ],
};

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

function slider(group, label, min, max, stepSize, change) {
  const name = `${group} ${label}`.toLowerCase();
  const range = element("input", { type: "range", min, max, step: stepSize, id: name.replaceAll(" ", "-"), ariaLabel: name });
  const field = element("input", { type: "number", step: "any", id: `${range.id}-value`, ariaLabel: `${name} value` });
  for (const [input, other] of [[range, field], [field, range]]) {
    input.addEventListener("input", () => {
      if (!Number.isFinite(input.valueAsNumber)) return;
      other.value = input.value;
      change(input.valueAsNumber);
    });
  }
  return {
    row: element("div", { className: "control" }, element("label", { htmlFor: range.id }, label), range, field),
    show(value, isEnabled) {
      for (const input of [range, field]) {
        input.disabled = !isEnabled;
        // Rewriting the field in use would eat a half-typed number.
        if (input !== document.activeElement || input === range) input.value = Number.isFinite(value) ? +value.toFixed(3) : "";
      }
    },
  };
}

/** Builds the controls. Gives the function that makes them show a view and a window size. */
export function createControls(container, { edit, resize }) {
  const sets = {};
  const addSet = (name, rows) => container.append(sets[name] = element("fieldset", {}, element("legend", {}, name), ...rows));
  const controls = Object.entries(groups).flatMap(([group, rows]) => {
    const made = rows.map(([label, min, max, stepSize, access]) => ({
      access, ...slider(group, label, min, max, stepSize, (value) => edit((view, entry) => access.write(view, entry, value))),
    }));
    addSet(group, made.map(({ row }) => row));
    return made;
  });
  const clips = element("input", { type: "checkbox", id: "clips", role: "switch" });
  clips.addEventListener("change", () => edit((view) => put(view, "clipsToBounds", clips.checked || undefined)));
  sets.Look.append(element("div", { className: "control" }, element("label", { htmlFor: "clips" }, "clipsToBounds"), clips));
  const sides = ["width", "height"].map((side, index) => slider("Window", side, 100, 1000, 1, (value) => resize(index, value)));
  addSet("Window", sides.map(({ row }) => row));

  return (view, entry, windowSize) => {
    const isEditable = Boolean(view && entry);
    for (const { access, show } of controls) {
      show(isEditable ? access.read(view, entry) : NaN, isEditable && (!access.needsGeometry || hasGeometry(view)));
    }
    clips.disabled = !isEditable;
    clips.checked = isEditable && Boolean(get(view, "clipsToBounds"));
    sides.forEach((side, index) => side.show(windowSize?.[index], Boolean(windowSize)));
  };
}
