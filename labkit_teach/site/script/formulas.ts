import katex from "katex";

export function drawFormulas(): void {
  for (const formula of document.querySelectorAll<HTMLElement>(".arithmatex")) {
    const displayMode = formula.tagName === "DIV";
    const tex = formula.textContent.trim().slice(2, -2); // without the \( \) or \[ \] around it
    katex.render(tex, formula, { displayMode });
  }
  // A box that scrolls sideways must take the focus, so that it can be scrolled with the keyboard.
  addEventListener("load", () => {
    for (const box of document.querySelectorAll<HTMLElement>("article :is(div, pre, code)")) {
      if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
    }
    document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  });
}
