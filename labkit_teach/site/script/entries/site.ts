// What every page of the site runs.

import { startLivePage } from "../blocks/page";
import { drawFormulas } from "../formulas";
import { followProgress } from "../progress";
import { startThresholdToy } from "../threshold_toy";

drawFormulas();
startLivePage();
startThresholdToy();
followProgress();
