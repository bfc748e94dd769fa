// The panes that plugins add. A row with a command is a button, where there is a `play` to send it.

import { button, el, section } from "./dom.js";

function gauge({ value = 0, maximum, hasSegments }) {
  if (!maximum) return false;
  const label = `${value}/${maximum}`;
  if (hasSegments) {
    const segments = Array.from({ length: maximum }, (_, at) => el(at < value ? "span.filled" : "span"));
    return el("span.segments", { role: "img", "aria-label": label }, segments);
  }
  const fill = el("span.fill");
  fill.style.width = `${Math.round(100 * Math.max(0, Math.min(1, value / maximum)))}%`;
  return [el("span", {}, label), el("span.bar", { "aria-hidden": "true" }, fill)];
}

function row(one, play) {
  const parts = [el("span", {}, one.text), gauge(one)];
  const made =
    play && one.line ? button("pane-row", () => play(one.line), parts) : el("div.pane-row", {}, parts);
  return el("li", {}, made);
}

export function panes(list = [], play = undefined) {
  return list.map((pane) =>
    section(
      pane.heading,
      el(
        "ul.pane",
        {},
        pane.rows.map((one) => row(one, play)),
      ),
    ),
  );
}
