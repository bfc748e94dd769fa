// The pages that the party has been handed: a button for each, and the one that is open.

import { button, el, section } from "./dom.js";
import { words } from "./settings.js";

const TAGS = "p blockquote ul ol li table thead tbody tr th td pre code strong em s br hr".split(" ");

function node({ tag = "span", text, children = [], start, cue }, links, read) {
  if (cue) return button("link", () => read(links[cue - 1]), text);
  // The page's name is the h2, so its own headings come under that.
  const name = /^h\d$/.test(tag) ? `h${Math.min(6, Number(tag[1]) + 2)}` : TAGS.includes(tag) ? tag : "span";
  const inside = children.map((child) => node(child, links, read));
  return el(name, { start }, text, inside);
}

/** `read(name)` asks the table for a page, and `read("")` closes it. */
export function openHandout({ name, nodes = [], links = [] }, read) {
  return el(
    "section.handout",
    {},
    el(
      "div.handout-head",
      {},
      el("h2", {}, name),
      button("", () => read(""), words.close),
    ),
    el(
      "article",
      {},
      nodes.map((one) => node(one, links, read)),
    ),
  );
}

export function handoutList(names = [], read) {
  const buttons = names.map((name) => button("choice", () => read(name), name));
  return section(words.pages, buttons.length > 0 && el("div.choices", {}, buttons));
}
