// What the controls can change. Each entry reads and writes one value of a view's JSON.

import { geometry, get, hasGeometry, put, setGeometry, setStep, step } from "./scene.js";

const place = (key, index, needsGeometry = false) => ({
  applies: (view) => !needsGeometry || hasGeometry(view),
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

const inDegrees = (value) => (/deg|°/.test(value) ? parseFloat(value) : parseFloat(value) * 180 / Math.PI);

const angle = (name) => ({
  read: (view, entry) => inDegrees(step(view, entry, name) ?? 0),
  write: (view, entry, value) => setStep(view, entry, name, value === 0 ? undefined : `${value}deg`),
});

const move = (index) => ({
  read: (view, entry) => Number(pair(step(view, entry, "translate"), [0, 0])[index]),
  write: (view, entry, value) => setStep(view, entry, "translate", pair(step(view, entry, "translate"), [0, 0]).with(index, value)),
});

/** A filter keeps its place in the list, and leaves it at the value that changes nothing. */
function filter(name, neutral, read = Number, spell = (value) => value) {
  const filters = (view) => [get(view, "filters") ?? []].flat();
  return {
    read: (view) => read(filters(view).map((own) => get(own, name)).find((value) => value !== undefined) ?? neutral),
    write(view, entry, value) {
      const list = filters(view);
      const found = list.findIndex((own) => get(own, name) !== undefined);
      list.splice(found < 0 ? list.length : found, 1, ...(value === neutral ? [] : [{ [name]: spell(value) }]));
      put(view, "filters", list.length ? list : undefined);
    },
  };
}

const ofText = (access) => ({ ...access, applies: (view) => (get(view, "text") ?? get(view, "attributedText")) !== undefined });

function fontOf(view) {
  const font = get(view, "font") ?? {};
  return typeof font === "string" ? { textStyle: font } : font;
}

/** `overridden` are the font's keys that would hide this one. */
const font = (key, fallback, overridden = []) => ofText({
  read: (view) => get(fontOf(view), key) ?? fallback(view),
  write(view, entry, value) {
    const own = fontOf(view);
    for (const name of overridden) put(own, name, undefined);
    put(own, key, value || undefined);
    put(view, "font", own);
  },
});

/** One number of an object that is there only while the number is above 0. */
const part = (key, name, starter) => ofText({
  read: (view) => Number(get(get(view, key) ?? {}, name) ?? 0),
  write(view, entry, value) {
    const own = get(view, key) ?? { ...starter };
    put(own, name, value);
    put(view, key, value > 0 ? own : undefined);
  },
});

/** What dragging changes: the center, or the translation where layout owns the center. */
export const position = (view) => (hasGeometry(view) ? [place("center", 0), place("center", 1)] : [move(0), move(1)]);

const textStyles = [
  "largeTitle", "title1", "title2", "title3", "headline", "body", "callout", "subheadline", "footnote", "caption1", "caption2",
];

// A slider is a label, the least, the most, the step and its value's place. A menu is a label, choices and the place.
export const groups = {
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
  "Text": [
    ["style", textStyles, font("textStyle", () => "", ["size", "weight"])],
    ["design", ["rounded", "serif", "monospaced"], font("design", () => "")],
    ["size", 6, 96, 1, font("size", (view) => (get(fontOf(view), "textStyle") ? NaN : 17))],
    ["kern", -3, 12, 0.5, ofText(plain("kern", 0))],
    ["stroke", 0, 12, 0.5, part("textStroke", "width", { color: "black" })],
    ["background", 0, 24, 1, part("textBackground", "cornerRadius", { color: "systemYellow", padding: [8, 4] })],
  ],
  "Filters": [
    ["blur", 0, 30, 0.5, filter("blur", 0)], ["brightness", 0, 2, 0.05, filter("brightness", 1)],
    ["contrast", 0, 2, 0.05, filter("contrast", 1)], ["saturate", 0, 3, 0.05, filter("saturate", 1)],
    ["hue", -180, 180, 1, filter("hueRotate", 0, inDegrees, (value) => `${value}deg`)],
    ["sepia", 0, 1, 0.05, filter("sepia", 0)], ["vignette", 0, 1, 0.05, filter("vignette", 0)],
    ["pixellate", 0, 40, 1, filter("pixellate", 0)],
  ],
};
