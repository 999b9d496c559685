// The list of views.

import { get } from "./scene.js";

const fileName = (name) => (name.startsWith("data:") ? "embedded file" : name.split("?")[0].split("/").at(-1));

/** A view's id, or else what it shows. `view` is its JSON, which may be missing while that is being typed. */
export function displayName({ id, path, lines }, view) {
  if (id || path === "root") return id ?? path;
  const own = (key) => (view ? get(view, key) : undefined);
  const text = typeof own("text") === "string" ? own("text") : lines?.map((line) => line.text).join(" ");
  const file = own("video")?.file ?? own("video") ?? own("image");
  if (text) return `“${text.replace(/\s+/g, " ").slice(0, 60)}”`;
  if (typeof file === "string") return fileName(file);
  const color = own("backgroundColor");
  const part = ["stack", "shape", "drawing", "gradient"].find(own);
  return part ?? (own("subviews")?.length ? "group" : typeof color === "string" ? `${color} box` : color ? "box" : "view");
}

/** Gives the function that shows the views and the selection. */
export function createTree(container, select) {
  container.addEventListener("click", ({ target }) => target.dataset.path && select(target.dataset.path));
  container.addEventListener("keydown", (event) => {
    const next = {
      ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling,
      Home: container.firstElementChild, End: container.lastElementChild,
    }[event.key];
    if (!next) return;
    event.preventDefault();
    select(next.dataset.path);
    next.focus();
  });

  // Rows are reused, so that the focus survives each update.
  return (views, selected, nameOf) => {
    while (container.children.length > views.length) container.lastElementChild.remove();
    views.forEach((entry, index) => {
      const row = container.children[index] ?? container.appendChild(document.createElement("div"));
      const [depth, isSelected] = [entry.path.split(".").length, entry.path === selected];
      Object.assign(row, { role: "treeitem", textContent: nameOf(entry), ariaLevel: depth, ariaSelected: isSelected, tabIndex: isSelected ? 0 : -1 });
      row.dataset.path = entry.path;
      row.style.setProperty("--depth", depth - 1);
    });
  };
}
