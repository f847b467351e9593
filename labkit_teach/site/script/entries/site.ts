// What every page of the site runs.

import { startLivePage } from "../blocks/page";
import { drawFormulas } from "../formulas";
import { workOffline } from "../offline";
import { followProgress } from "../progress";
import { showStorageNotices } from "../storage_notices";
import { startThresholdToy } from "../threshold_toy";
import { startYourWork } from "../your_work";

workOffline();
showStorageNotices();
startYourWork();
drawFormulas();
startLivePage();
startThresholdToy();
followProgress();

// The theme turns the page at these keys. Letters that miss an editor must not lead away from it.
document.addEventListener("keydown", (event) => {
  if (["n", "p", ".", ","].includes(event.key)) event.stopPropagation();
});
