// The page of a player who has an open invitation: the form of a hero, then that hero while the GM reads it.

import { field } from "./commands.js";
import { button, byId, el, section, show } from "./dom.js";
import { sheet, things } from "./player.js";
import { words } from "./settings.js";

export class NewcomerPage {
  constructor(table) {
    this.table = table;
    // What was last sent, to start the form from.
    this.name = "";
    this.values = {};
  }

  draw({ form, sheets = [] }) {
    const change = button("wide", () => this.table.propose("", {}), words.change);
    show(byId("main"), [form, sheets], () =>
      form
        ? this.form(form)
        : sheets.map((own) => [sheet(own), section(words.things, things(own.things)), change]),
    );
  }

  form({ intro, blanks }) {
    const [name, readName] = field({ label: words.name, kind: "text", value: this.name });
    const fields = blanks.map((blank) => field({ ...blank, value: this.values[blank.prefix] }));
    const submit = (event) => {
      event.preventDefault();
      this.name = readName();
      this.values = Object.fromEntries(blanks.map((blank, at) => [blank.prefix, fields[at][1]()]));
      this.table.propose(this.name, this.values);
    };
    return el(
      "form",
      { onsubmit: submit },
      el("p.note", {}, intro),
      name,
      fields.map(([control]) => control),
      el("button.wide.main", {}, words.propose),
    );
  }
}
