// Makes a slide as large as the window allows. On a phone, a slide keeps its size and scrolls.

const IS_WIDE = matchMedia("(min-width: 45em)"); // as in presenting.css
const SMALLEST_ZOOM = 0.9; // a slide that needs less than this scrolls
const SMALLEST_SLIDE = { width: 640, height: 400 }; // pixels, before it is zoomed
const SEARCH_ROUNDS = 5;
const COLUMNS = "in-columns"; // presenting.css has two layouts, with this class and without it

export function fit(slide: HTMLElement, stage: HTMLElement): void {
  slide.classList.remove(COLUMNS);
  if (!IS_WIDE.matches) {
    slide.style.zoom = "1";
    return;
  }
  const zoomInRows = largestZoom(slide, stage);
  slide.classList.add(COLUMNS);
  const zoomInColumns = largestZoom(slide, stage);
  slide.classList.toggle(COLUMNS, zoomInColumns >= zoomInRows);
  slide.style.zoom = String(Math.max(zoomInRows, zoomInColumns));
}

function largestZoom(slide: HTMLElement, stage: HTMLElement): number {
  function fitsAt(zoom: number): boolean {
    slide.style.zoom = String(zoom);
    const boxes = [stage, ...slide.querySelectorAll(":has(> table)")]; // a table scrolls in its box
    const isTooWide = boxes.some((box) => box.scrollWidth > box.clientWidth + 1);
    return !isTooWide && stage.scrollHeight <= stage.clientHeight;
  }

  let low = SMALLEST_ZOOM;
  let high = Math.min(innerWidth / SMALLEST_SLIDE.width, innerHeight / SMALLEST_SLIDE.height);
  if (high <= low) return low;
  if (fitsAt(high)) return high;
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  return low;
}
