for (const section of document.querySelectorAll("section")) {
  const buttons = section.querySelectorAll("button");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      section.dataset.mode = button.dataset.mode;
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
    });
  }
  section.querySelector("input")?.addEventListener("input", (event) => {
    section.style.setProperty("--split", `${event.target.value}%`);
  });
}

// Enlarged, single pixels should show. Reduced, leaving some out would hide a change.
addEventListener("load", () => {
  for (const image of document.images) image.classList.toggle("small", image.naturalWidth <= 300);
});
