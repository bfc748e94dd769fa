// The start of the page, and what all its kinds share: the header, the link's state, and calling the player.

import { closeDialog } from "./commands.js";
import { button, byId, el, show } from "./dom.js";
import { logLine } from "./figures.js";
import { Link } from "./link.js";
import { NewcomerPage } from "./newcomer.js";
import { PlayerPage } from "./player.js";
import { ScreenPage } from "./screen.js";
import {
  applyTheme,
  firstLanguage,
  forgetToken,
  loadWords,
  switchTheme,
  takeToken,
  words,
} from "./settings.js";

const PAGES = { player: PlayerPage, spectator: ScreenPage, newcomer: NewcomerPage };
// The second half of a double tap must not land on the button that has taken the first one's place.
const SETTLE_MS = 400;

const token = takeToken();
let snapshot;
let page;
let link;
let settlesAt = 0;

function send(message) {
  if (performance.now() < settlesAt || !link.send(message)) return false;
  settlesAt = performance.now() + SETTLE_MS;
  return true;
}

const table = {
  play: (line) => send({ type: "play", line, ticket: snapshot.ticket, turn: snapshot.turn ?? 0 }),
  talk: (line) => send({ type: "play", line, ticket: snapshot.ticket }),
  read: (name) => send({ type: "read", name }),
  answer: (question, answer) => send({ type: "answer", question, answer }),
  propose: (name, values) => send({ type: "propose", name, values, ticket: snapshot.ticket }),
};

function write(id, text = "") {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function drawHeader() {
  const other = words.language === "fr" ? "en" : "fr";
  write("title", [...(snapshot.statuses ?? []), snapshot.title || "Paravent"].join(" · "));
  write("headline", snapshot.headline);
  write("notice", snapshot.notice);
  document.title = [
    snapshot.question?.text ?? (snapshot.isOwnTurn && snapshot.headline),
    snapshot.title || "Paravent",
  ]
    .filter(Boolean)
    .join(" · ");
  document.body.classList.toggle("own-turn", Boolean(snapshot.isOwnTurn));
  show(byId("settings"), words.language, () => [
    el(
      "button",
      {
        type: "button",
        lang: other,
        "aria-label": words.otherLanguage,
        onclick: () => link.send({ type: "language", language: other }),
      },
      other.toUpperCase(),
    ),
    el("button", { type: "button", "aria-label": words.theme, onclick: switchTheme }, "◐"),
  ]);
}

/** A screen reader hears the lines that follow those it has had. */
function speakNewLines(before) {
  const [old, lines] = [before.log ?? [], snapshot.log ?? []].map((log) =>
    log.map((line) => JSON.stringify(line)),
  );
  const kept = old.findIndex((_, dropped) => old.slice(dropped).every((line, at) => line === lines[at]));
  const fresh = (snapshot.log ?? []).slice(kept < 0 && old.length > 0 ? -1 : old.length - Math.max(kept, 0));
  if (fresh.length > 0) byId("spoken").replaceChildren(el("ul", {}, fresh.map(logLine)));
}

function callPlayer(before) {
  const isAsked = snapshot.question && snapshot.question.id !== before?.question?.id;
  const isNewTurn = snapshot.isOwnTurn && (!before?.isOwnTurn || before.turn !== snapshot.turn);
  if (isAsked || snapshot.turn !== before?.turn) closeDialog();
  if (isAsked) byId("question").querySelector("button")?.focus({ preventScroll: true });
  // A question that replaces another must not take the tap that was meant for that one.
  if (isAsked && before?.question) settlesAt = Math.max(settlesAt, performance.now() + SETTLE_MS);
  // Browsers let a page vibrate only once it has been touched.
  if ((isAsked || isNewTurn) && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate?.(isNewTurn ? [200, 100, 200] : 100);
  }
}

async function onSnapshot(received) {
  const before = snapshot;
  snapshot = received;
  await loadWords(snapshot.language).catch(() => {});
  showLink("");
  if (snapshot.role !== document.body.dataset.role) {
    document.body.dataset.role = snapshot.role;
    page = new PAGES[snapshot.role](table);
  }
  drawHeader();
  page.draw(snapshot);
  if (before) speakNewLines(before);
  callPlayer(before);
}

function showLink(text, offersRetry = false) {
  show(
    byId("link"),
    [text, offersRetry],
    () => text && [el("p", {}, text), offersRetry && button("", () => link.open(), words.reconnect)],
  );
  document.body.classList.toggle("cut-off", Boolean(text));
  for (const id of ["main", "done", "question"]) byId(id).inert = Boolean(text);
}

function onDown({ reason, next }) {
  closeDialog();
  showLink(next === "retry" ? words.cutOff : reason, next === "wait");
  if (next === "forget") {
    forgetToken(token);
    for (const id of ["main", "life", "done", "question", "tabs", "headline", "notice", "spoken"])
      byId(id).replaceChildren();
  }
}

applyTheme();
addEventListener("hashchange", () => location.reload());
await loadWords(firstLanguage());
showLink(token ? words.connecting : words.noToken);
if (token) {
  link = new Link(token, words.language, onSnapshot, onDown);
  link.open();
}
