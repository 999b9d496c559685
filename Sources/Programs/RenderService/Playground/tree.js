// The list of views.

export const displayName = ({ id, path }) => id ?? path.split(".").at(-1);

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
  return (views, selected) => {
    while (container.children.length > views.length) container.lastElementChild.remove();
    views.forEach((entry, index) => {
      const row = container.children[index] ?? container.appendChild(document.createElement("div"));
      const [depth, isSelected] = [entry.path.split(".").length, entry.path === selected];
      Object.assign(row, { role: "treeitem", textContent: displayName(entry), ariaLevel: depth, ariaSelected: isSelected, tabIndex: isSelected ? 0 : -1 });
      row.dataset.path = entry.path;
      row.style.setProperty("--depth", depth - 1);
    });
  };
}
