// What every page of the site runs.

import { drawFormulas } from "../formulas";

drawFormulas();
