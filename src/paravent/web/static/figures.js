// Creatures and lines of the log, as both a phone and a shared screen show them.

import { el } from "./dom.js";
import { words } from "./settings.js";

// A foe's bar shows only its word.
const SHARES = { unhurt: 1, hurt: 0.66, "badly hurt": 0.25, down: 0 };

export function figure(one) {
  const hasLife = one.life !== undefined;
  const share = hasLife ? one.life / one.maxLife : (SHARES[one.health] ?? 0.5);
  const bar = el("span.fill");
  bar.style.width = `${Math.round(100 * Math.min(1, share))}%`;
  const state = hasLife && one.health !== "down" ? `${one.life}/${one.maxLife}` : one.status;
  return el(
    `li.figure.${one.isFriend ? "friend" : "foe"}`,
    { "data-health": one.health, "aria-current": one.hasTurn && "step" },
    el("span.name", {}, one.name, one.isNext && !one.hasTurn && [" ", el("small", {}, words.next)]),
    el("span.state", {}, state),
    one.health && el("span.bar", { "aria-hidden": "true" }, bar),
    one.effects && el("span.effects", {}, one.effects.join(" · ")),
  );
}

export function figures(list = []) {
  return list.length > 0 && el("ul.figures", {}, list.map(figure));
}

export function logLine(line) {
  if (!line.target) return el("li", { "data-style": line.style }, line.text);
  return el(
    "li.blow",
    { "data-style": line.style },
    el("span.who", {}, line.actor ? `${line.actor} → ${line.target}` : line.target),
    " ",
    el("strong", {}, line.result),
    " ",
    el("span.life", {}, line.life),
    " ",
    line.text && el("small", {}, line.text),
  );
}

export function log(lines = []) {
  return lines.length > 0 && el("ol.log", {}, lines.map(logLine));
}

export function sceneText(snapshot) {
  return snapshot.text && el("p.scene", {}, snapshot.text);
}
