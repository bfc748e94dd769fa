// A player's page: its tabs, and the question that waits.

import { choice, commandButton, commandButtons } from "./commands.js";
import { button, byId, el, section, show } from "./dom.js";
import { figures, log, sceneText } from "./figures.js";
import { handoutList, openHandout } from "./handouts.js";
import { panes } from "./panes.js";
import { words } from "./settings.js";

const TABS = ["play", "sheet", "things", "pages", "talk"];
const DICE = [4, 6, 8, 10, 12, 20, 100];
const LAST_LINES = 2;
const MOST_FACES = 20;

export function sheet(own) {
  const stats = own.stats.map(([label, value]) =>
    el(
      value.length > 16 ? "div.long" : value.length > 7 ? "div.medium" : "div",
      {},
      el("dt", {}, label),
      el("dd", {}, value),
    ),
  );
  return [
    section("", figures([own.figure]), el("dl.stats", {}, stats)),
    own.parts.map((part) =>
      section(
        part.heading,
        el(
          "ul.lines",
          {},
          part.lines.map((line) => el("li", {}, line)),
        ),
      ),
    ),
  ];
}

export function things(list = [], play) {
  const row = (thing) =>
    el(
      "li",
      {},
      el("span", {}, thing.text),
      thing.buttons &&
        el(
          "div.row",
          { role: "group", "aria-label": thing.text },
          thing.buttons.map((one) => commandButton(one, play)),
        ),
    );
  return list.length > 0 && el("ul.things", {}, list.map(row));
}

export class PlayerPage {
  /** `table` has `play(line)`, `talk(line)`, `read(name)` and `answer(id, answer)`. */
  constructor(table) {
    this.table = table;
    this.tab = "play";
    this.parts = {};
    this.heard = "";
    this.hearer = el("select");
    this.message = el("input", { type: "text", autocomplete: "off", enterkeyhint: "send", maxlength: 2000 });
    byId("main").replaceChildren();
  }

  /** Each part of a tab is rebuilt only when its own data changes. */
  part(name, data, build) {
    this.parts[name] ??= el("div", { "data-part": name });
    show(this.parts[name], [words.language, data], build);
    return this.parts[name];
  }

  draw(snapshot) {
    const isNewTurn = snapshot.isOwnTurn && !this.snapshot?.isOwnTurn;
    if (isNewTurn && document.activeElement !== this.message) this.goTo("play");
    const isNewPage = snapshot.handout && snapshot.openings !== this.snapshot?.openings;
    if (isNewPage && !this.message.value) this.goTo("pages");
    if (this.tab === "pages" && !snapshot.pages) this.goTo("play");
    this.snapshot = snapshot;
    const parts = this[this.tab](snapshot);
    const main = byId("main");
    if (parts.some((part, at) => part !== main.children[at])) main.replaceChildren(...parts);
    this.drawTabs(snapshot);
    this.drawDone(snapshot);
    const own = snapshot.sheets?.[0].figure;
    show(byId("life"), own, () => own?.maxLife && `${own.life}/${own.maxLife}`);
    show(byId("question"), snapshot.question, () => snapshot.question && this.question(snapshot.question));
  }

  /** It stands out once nothing else is left to do. */
  drawDone({ done, actions = [] }) {
    const style = actions.some((one) => !one.obstacle) ? "wide" : "wide.main";
    show(
      byId("done"),
      [done, style],
      () => done && button(style, () => this.table.play(done.line), done.label),
    );
  }

  goTo(tab) {
    this.tab = tab;
    scrollTo(0, 0);
  }

  drawTabs(snapshot) {
    const said = JSON.stringify(
      (snapshot.log ?? []).findLast((line) => ["say", "whisper"].includes(line.style)) ?? "",
    );
    if (this.tab === "talk" || !this.heard) this.heard = said;
    const tabs = TABS.filter((name) => name !== "pages" || snapshot.pages);
    const tab = (name) => {
      const made = button(
        name === "talk" && said !== this.heard ? "news" : "",
        () => {
          this.goTo(name);
          this.draw(this.snapshot);
          byId("tabs").children[tabs.indexOf(name)].focus();
        },
        words[name],
      );
      if (name === this.tab) made.setAttribute("aria-current", "page");
      return made;
    };
    show(byId("tabs"), [words.language, this.tab, said !== this.heard, tabs], () => tabs.map(tab));
  }

  play({ actions, others, budget, order, groups, ...snapshot }) {
    const { play } = this.table;
    const last = snapshot.log?.filter((line) => line.style !== "turn").slice(-LAST_LINES);
    const inOrder = new Set((order ?? []).map((one) => one.name));
    const outside = (groups ?? []).map((group) => ({
      ...group,
      figures: group.figures.filter((one) => !inOrder.has(one.name)),
    }));
    return [
      this.part(
        "text",
        [snapshot.scene, snapshot.text, Boolean(order)],
        () => !order && section(snapshot.scene, sceneText(snapshot)),
      ),
      this.part("last", last, () => section("", log(last))),
      this.part("actions", [actions, others, budget], () =>
        section(
          "",
          budget && el("p.note", {}, `${words.left} ${budget}`),
          commandButtons(actions, play),
          others && el("details", {}, el("summary", {}, words.others), commandButtons(others, play)),
        ),
      ),
      this.part("panes", snapshot.panes, () => panes(snapshot.panes, play)),
      this.part("figures", [order, outside], () => [
        section(words.order, figures(order)),
        outside.map((group) => section(group.heading, figures(group.figures))),
      ]),
      this.part(
        "text in a fight",
        [snapshot.text, Boolean(order)],
        () => order && section(snapshot.scene, sceneText(snapshot)),
      ),
    ];
  }

  sheet({ sheets = [] }) {
    const roll = (sides) => button("", () => this.table.talk(`roll d${sides}`), `d${sides}`);
    const last = this.snapshot.log?.findLast((line) => line.style === "roll");
    return [
      this.part("sheets", sheets, () => sheets.map(sheet)),
      this.part("dice", null, () => section(words.dice, el("div.faces", {}, DICE.map(roll)))),
      this.part("roll", last, () => last && log([last])),
    ];
  }

  things({ sheets = [], loot, shop }) {
    const { play } = this.table;
    const owned = (own) =>
      section(
        own.figure.name,
        things(own.things, play) || el("p.note", {}, words.nothing),
        commandButtons(own.buttons, play),
      );
    return [
      this.part("owned", sheets, () => sheets.map(owned)),
      this.part("loot", loot, () => section(words.loot, things(loot, play))),
      this.part("shop", shop, () => section(words.shop, things(shop, play))),
    ];
  }

  pages({ pages, handout }) {
    const { read } = this.table;
    return [
      this.part("handout", handout, () => handout && openHandout(handout, read)),
      this.part("pages", pages, () => handoutList(pages, read)),
    ];
  }

  talk({ hearers = [], log: lines = [] }) {
    show(this.hearer, [words.language, hearers], () => [
      el("option", { value: "" }, words.everyone),
      hearers.map((pick) => el("option", { value: pick.word }, pick.label)),
    ]);
    this.keepHearer(hearers);
    return [
      this.part("say", null, () => this.talkForm()),
      this.part("log", lines, () => section(words.log, log([...lines].reverse()))),
    ];
  }

  /** A whisper must not turn into talk for all when its hearer leaves the list. */
  keepHearer(hearers) {
    if (
      this.chosen &&
      !hearers.some((pick) => pick.word === this.chosen.value) &&
      this.hearer.value !== this.chosen.value
    ) {
      this.hearer.append(this.chosen);
    }
    this.hearer.value = this.chosen?.value ?? "";
  }

  talkForm() {
    this.message.placeholder = words.message;
    this.message.setAttribute("aria-label", words.message);
    this.hearer.onchange = () => {
      this.chosen = this.hearer.value ? this.hearer.selectedOptions[0] : undefined;
    };
    const submit = (event) => {
      event.preventDefault();
      const text = this.message.value.trim();
      // With a hearer chosen, nothing that is typed goes to anyone else: a roll is whispered too.
      const open = text.startsWith("/") ? text.slice(1) : `say ${text}`;
      const line = this.hearer.value ? `whisper ${this.hearer.value} ${text}` : open;
      if (text && this.table.talk(line)) this.message.value = "";
    };
    return el(
      "form.talk",
      { onsubmit: submit },
      el("label.field", {}, el("span", {}, words.to), this.hearer),
      el("div.row", {}, this.message, el("button.main", {}, words.send)),
    );
  }

  question({ id, text, sides, options = [], canCancel }) {
    const answer = (value) => () => this.table.answer(id, value);
    const face = el("input", {
      type: "number",
      min: 1,
      max: sides,
      required: true,
      "aria-label": words.face,
    });
    const submit = (event) => {
      event.preventDefault();
      answer(face.value)();
    };
    const faces = Array.from({ length: sides <= MOST_FACES ? sides : 0 }, (_, at) =>
      button("", answer(`${at + 1}`), at + 1),
    );
    return el(
      "form",
      { onsubmit: submit, role: "alertdialog", "aria-label": text },
      el("h2", {}, text),
      el(
        "div.choices",
        {},
        options.map((pick) => choice(pick.label, "", answer(pick.word))),
      ),
      sides > MOST_FACES
        ? el("div.row", {}, face, el("button.main", {}, words.send))
        : el("div.faces", {}, faces),
      el(
        "div.row",
        {},
        canCancel && button("", answer(null), words.cancel),
        sides > 0 && button("", answer(""), words.rollForMe),
      ),
    );
  }
}
