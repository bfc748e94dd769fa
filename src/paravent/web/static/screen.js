// A spectator's page: a display to read across a room.

import { byId, el, section, show } from "./dom.js";
import { figures, log, sceneText } from "./figures.js";
import { handoutList, openHandout } from "./handouts.js";
import { panes } from "./panes.js";
import { words } from "./settings.js";

const LAST_LINES = 6;
const MOST_IN_ORDER = 8;

/** A long order starts at whoever plays, and goes round. */
function fromTheTurn(order) {
  const at =
    order.length > MOST_IN_ORDER
      ? Math.max(
          0,
          order.findIndex((one) => one.hasTurn),
        )
      : 0;
  return [...order.slice(at), ...order.slice(0, at)].slice(0, MOST_IN_ORDER);
}

export class ScreenPage {
  constructor(table) {
    this.read = table.read;
  }

  draw(snapshot) {
    const { handout } = snapshot;
    if (handout) return show(byId("main"), [words.language, handout], () => openHandout(handout, this.read));
    const { order, groups = [], log: lines = [] } = snapshot;
    const told = order ? lines.filter((line) => line.style !== "turn") : lines;
    show(byId("main"), snapshot, () => [
      el(
        "div",
        {},
        order
          ? section(words.order, figures(fromTheTurn(order)))
          : groups.map((group) => section(group.heading, figures(group.figures))),
        !order && handoutList(snapshot.pages, this.read),
      ),
      snapshot.panes && el("div", {}, panes(snapshot.panes)),
      el(
        "div",
        {},
        !order && snapshot.text
          ? section(snapshot.scene, sceneText(snapshot))
          : section(words.log, log(told.slice(-LAST_LINES).reverse())),
      ),
    ]);
  }
}
