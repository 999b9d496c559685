// The sliders and menus of the selected view, and those of the window.

import { groups } from "./properties.js";
import { get, put } from "./scene.js";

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

function menu(group, label, choices, change) {
  const name = `${group} ${label}`.toLowerCase();
  const list = element("select", { id: name.replaceAll(" ", "-"), ariaLabel: name });
  list.append(new Option("default", ""), ...choices.map((choice) => new Option(choice)));
  list.addEventListener("change", () => change(list.value));
  return {
    row: element("div", { className: "control" }, element("label", { htmlFor: list.id }, label), list),
    show: (value, isEnabled) => Object.assign(list, { value: value || "", disabled: !isEnabled }),
  };
}

/** Builds the controls. Gives the function that makes them show a view and its window. */
export function createControls(container, { edit, resize, setAppearance }) {
  const sets = {};
  const addSet = (name, rows) => container.append(sets[name] = element("fieldset", {}, element("legend", {}, name), ...rows));
  const controls = Object.entries(groups).flatMap(([group, rows]) => {
    const made = rows.map((row) => {
      const access = row.at(-1);
      const change = (value) => edit((view, entry) => access.write(view, entry, value));
      return { access, ...(Array.isArray(row[1]) ? menu : slider)(group, ...row.slice(0, -1), change) };
    });
    addSet(group, made.map(({ row }) => row));
    return made;
  });
  const clips = element("input", { type: "checkbox", id: "clips", role: "switch" });
  clips.addEventListener("change", () => edit((view) => put(view, "clipsToBounds", clips.checked || undefined)));
  sets.Look.append(element("div", { className: "control" }, element("label", { htmlFor: "clips" }, "clipsToBounds"), clips));
  const sides = ["width", "height"].map((side, index) => slider("Window", side, 100, 1000, 1, (value) => resize(index, value)));
  const look = menu("Window", "appearance", ["light", "dark"], setAppearance);
  addSet("Window", [look, ...sides].map(({ row }) => row));
  container.prepend(sets.Window);

  return (view, entry, { size, appearance }) => {
    const isEditable = Boolean(view && entry);
    for (const { access, show } of controls) {
      show(isEditable ? access.read(view, entry) : NaN, isEditable && (access.applies?.(view) ?? true));
    }
    clips.disabled = !isEditable;
    clips.checked = isEditable && Boolean(get(view, "clipsToBounds"));
    sides.forEach((side, index) => side.show(size?.[index], Boolean(size)));
    look.show(appearance, true);
  };
}
