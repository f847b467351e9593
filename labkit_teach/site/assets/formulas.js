for (const formula of document.querySelectorAll(".arithmatex")) {
  const displayMode = formula.tagName === "DIV";
  katex.render(formula.textContent.trim().slice(2, -2), formula, { displayMode });
}
// What scrolls sideways must be within the keyboard's reach.
addEventListener("load", () => {
  for (const box of document.querySelectorAll("article :is(div, pre, code)")) {
    if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
  }
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
});
