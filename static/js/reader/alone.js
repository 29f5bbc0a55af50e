/** The exported HTML file: one figure, and no server. */

import { Desk, embeddedFigure } from "./page/desk.js";

new Desk().open(embeddedFigure("#figure"));
