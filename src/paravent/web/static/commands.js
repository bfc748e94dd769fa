// A button of the table: its blanks are filled in a dialog, and then make a command.

import { button, byId, el } from "./dom.js";
import { words } from "./settings.js";

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const kindOf = (blank) => blank.kind ?? "choice";
// A blank with a value and nothing to choose is a fixed part of the line.
const isFixed = (blank) => kindOf(blank) === "choice" && !blank.options && !blank.optional;

/** A labelled control, and a function that gives its value. */
export function field(blank) {
  const kind = kindOf(blank);
  if (kind === "choice" && blank.most > 1) return manyChoices(blank);
  const control =
    kind === "choice"
      ? el(
          "select",
          {},
          blank.optional && el("option", { value: "" }, "—"),
          (blank.options ?? []).map((pick) => el("option", { value: pick.word }, pick.label)),
        )
      : el("input", {
          type: { flag: "checkbox", number: "number", text: "text" }[kind],
          value: blank.value,
          required: !blank.optional,
          autocomplete: "off",
        });
  const read = () => (kind === "flag" ? control.checked && " " : control.value.trim());
  return [el(`label.field.${kind}`, {}, el("span", {}, blank.label), control), read];
}

function manyChoices(blank) {
  const boxes = blank.options.map((pick) => el("input", { type: "checkbox", value: pick.word }));
  const ticked = () => boxes.filter((box) => box.checked);
  const limit = () => {
    for (const box of boxes) box.disabled = !box.checked && ticked().length >= blank.most;
  };
  const rows = blank.options.map((pick, at) =>
    el("label.field.flag", {}, el("span", {}, pick.label, " ", el("small", {}, pick.note)), boxes[at]),
  );
  const read = () =>
    ticked()
      .map((box) => box.value)
      .join(",");
  return [el("fieldset", { onchange: limit }, el("legend", {}, blank.label), rows), read];
}

export function closeDialog() {
  byId("dialog").close();
}

function fillIn(command, play) {
  const blanks = command.blanks ?? [];
  const needed = blanks.filter((blank) => !blank.optional && !isFixed(blank));
  // With one choice to make, tapping it plays.
  const main = needed.length === 1 && kindOf(needed[0]) === "choice" && !(needed[0].most > 1) && needed[0];
  const fields = new Map(
    blanks.filter((one) => one !== main && !isFixed(one)).map((one) => [one, field(one)]),
  );
  const send = (picked) => {
    const parts = blanks.map((blank) => {
      const value = blank === main ? picked : (fields.get(blank)?.[1]() ?? blank.value);
      return value ? (blank.prefix ?? "") + (kindOf(blank) === "text" ? quoted(value) : value) : "";
    });
    closeDialog();
    play([command.line, ...parts].join(" "));
  };
  if (!main && fields.size === 0) return send();
  const controls = [...fields.values()].map(([control]) => control);
  const submit = (event) => {
    event.preventDefault();
    if (!main) send();
  };
  const picks =
    main && (main.options ?? []).map((pick) => choice(pick.label, pick.note, () => send(pick.word)));
  const form = el(
    "form",
    { onsubmit: submit },
    el("h2", { id: "dialog-title" }, command.label),
    main ? el("div.choices", { role: "group", "aria-label": main.label }, picks) : controls,
    main && controls.length > 0 && el("details", {}, el("summary", {}, words.options), controls),
    el("div.row", {}, button("", closeDialog, words.cancel), !main && el("button.main", {}, words.confirm)),
  );
  byId("dialog").replaceChildren(form);
  byId("dialog").showModal();
}

export function choice(label, note, onclick) {
  return button("choice", onclick, el("span", {}, label), " ", note && el("small", {}, note));
}

export function commandButton(command, play) {
  const made = choice(command.label, command.obstacle ?? command.note, () => fillIn(command, play));
  made.disabled = Boolean(command.obstacle);
  return made;
}

export function commandButtons(commands = [], play) {
  return (
    commands.length > 0 &&
    el(
      "div.choices",
      {},
      commands.map((one) => commandButton(one, play)),
    )
  );
}
