// What every page of the site runs.

import { drawFormulas } from "../formulas";
import { followProgress } from "../progress";
import { startThresholdToy } from "../threshold_toy";

drawFormulas();
startThresholdToy();
followProgress();
