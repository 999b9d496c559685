// The bars under the time slider, one for each timed view or video.

const container = document.getElementById("spans");

/** Gives the function that shows the views that have spans, within some seconds. */
export function createSpans(select) {
  container.addEventListener("click", ({ target }) => {
    const path = target.closest("[data-path]")?.dataset.path;
    if (path) select(path);
  });

  return ({ views = [], duration }, selected, nameOf) => {
    container.replaceChildren(...views.filter(({ spans }) => spans?.length).map((entry) => {
      const row = document.createElement("div");
      row.dataset.path = entry.path;
      row.classList.toggle("selected", entry.path === selected);
      for (const [start, end] of entry.spans) {
        const title = `${nameOf(entry)}, ${+start.toFixed(2)} to ${+end.toFixed(2)} s`;
        const bar = Object.assign(document.createElement("span"), { textContent: nameOf(entry), title });
        Object.assign(bar.style, { left: `${100 * start / duration}%`, width: `${100 * (end - start) / duration}%` });
        row.append(bar);
      }
      return row;
    }));
  };
}
