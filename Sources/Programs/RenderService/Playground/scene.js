// Reads and edits a scene's JSON. Geometry is never computed here.

const aliases = { position: "center", maskstobounds: "clipstobounds", opacity: "alpha" };
const fold = (key) => key.toLowerCase().replace(/[-_ ]/g, "");
const spellings = (object, key) => Object.keys(object).filter((own) => (aliases[fold(own)] ?? fold(own)) === fold(key));

export const get = (object, key) => object[spellings(object, key).at(-1)] ?? undefined;

/** Replaces a key in any spelling; `undefined` removes it. */
export function put(object, key, value) {
  for (const own of spellings(object, key)) if (own !== key || value === undefined) delete object[own];
  if (value !== undefined) object[key] = value;
}

/** Takes comments and trailing commas, as the server does. Null if the text is not JSON. */
export function parse(text) {
  const outsideStrings = (pattern) => new RegExp(`("(?:\\\\.|[^"\\\\])*")|${pattern}`, "g");
  try {
    return JSON.parse(text.replace(outsideStrings("//.*|/\\*[^]*?\\*/"), "$1").replace(outsideStrings(",(?=\\s*[}\\]])"), "$1"));
  } catch {
    return null;
  }
}

/** Indented JSON in which whatever is short stays on one line. */
export function format(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + format(item, inner));
  const [open, close] = isList ? "[]" : "{}";
  const line = open + items.join(", ") + close;
  if (line.length <= 40 && !line.includes("\n")) return line;
  return `${open}\n${items.map((item) => inner + item).join(",\n")}\n${indent}${close}`;
}

export function viewAt(scene, path) {
  const steps = [...path.matchAll(/\d+/g)].map(Number);
  return steps.reduce((view, step) => view && get(view, "subviews")?.[step], scene && (get(scene, "root") ?? scene));
}

export const hasGeometry = (view) => ["frame", "bounds", "center"].some((key) => get(view, key) !== undefined);

const isNumbers = (value, count) => Array.isArray(value) && value.length === count && value.every(Number.isFinite);

/** What the JSON says if it says it plainly, since that may be newer than `entry`, the server's last answer. */
export function geometry(view, entry, key) {
  const own = get(view, key);
  const isPlain = isNumbers(own, entry[key].length) && !(key === "bounds" && get(view, "contentOffset"));
  return [...(isPlain ? own : entry[key])];
}

/** A view stores bounds and center, so editing either replaces a `frame`. */
export function setGeometry(view, entry, key, index, value) {
  const values = Object.fromEntries(["bounds", "center", "anchorPoint"].map((name) => [name, geometry(view, entry, name)]));
  values[key][index] = value;
  if (key === "anchorPoint") put(view, key, values[key]);
  if (!hasGeometry(view)) {
    if (key === "bounds") put(view, "contentOffset", values.bounds.slice(0, 2));
    return;
  }
  put(view, "frame", undefined);
  put(view, "contentOffset", undefined);
  put(view, "bounds", values.bounds);
  put(view, "center", values.center);
}

const stepOrder = ["scale", "rotate", "rotateX", "rotateY", "perspective", "translate"];
const kind = (step) => Object.keys(step)[0];

/** The transform as steps. A matrix is read as a scale, a rotation and a move. */
function steps(view, entry) {
  const own = get(view, "transform") ?? [];
  if (Array.isArray(own) && own.every((step) => step && stepOrder.includes(kind(step)))) return own;
  const m = entry.transform;
  const [a, b, tx, ty] = m.length === 6 ? [m[0], m[1], m[4], m[5]] : [m[0], m[1], m[12], m[13]];
  return [{ scale: Math.hypot(a, b) }, { rotate: Math.atan2(b, a) }, { translate: [tx, ty] }];
}

export const step = (view, entry, name) => steps(view, entry).find((own) => kind(own) === name)?.[name];

export function setStep(view, entry, name, value) {
  const list = steps(view, entry);
  const found = list.findIndex((own) => kind(own) === name);
  const later = list.findIndex((own) => stepOrder.indexOf(kind(own)) > stepOrder.indexOf(name));
  const place = found >= 0 ? found : later >= 0 ? later : list.length;
  list.splice(place, found >= 0 ? 1 : 0, ...(value === undefined ? [] : [{ [name]: value }]));
  put(view, "transform", list.length ? list : undefined);
}
