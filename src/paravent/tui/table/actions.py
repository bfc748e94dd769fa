"""What each action does at the table. A dialog's module is imported when it is first opened."""

from __future__ import annotations

from paravent.core.combat.turns import standing_sides
from paravent.core.language.directory import Directory
from paravent.core.language.french import verb_called
from paravent.core.model.parties import parties_in_use
from paravent.core.notes.cues import Cue
from paravent.core.notes.links import Target
from paravent.core.sheets.treasure import money_of, on_sale
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote, fold, quote
from paravent.seats.session import LongAnswer, OpenedPage, Session
from paravent.seats.views.completion import Completion, complete
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.config import note_players_view
from paravent.tui.keys.actions import KeyAction

# Words that stand for an action when they are typed alone.
OTHER_NAMES = {"?": "keys", "exit": "quit", "adventure": "scenes"}
# Commands that, typed alone, open an action. The log is too small for the whole of `help`.
_OPENED_ALONE = {
    "page": "pages",
    "help": "keys",
    "go": "go",
    "loot": "loot",
    "draw": "draw",
    "buy": "shop",
    "sell": "shop",
    "party": "parties",
    "absent": "parties",
    "npc": "people",
}


def after(current: str, cycle: list[str]) -> str:
    return cycle[(cycle.index(current) + 1) % len(cycle)]


class TableActions:
    def __init__(self, app: BaseApp, session: Session) -> None:
        self._app = app
        self._session = session

    def allows(self, action_id: str) -> bool:
        action = self._app.keymap.actions.get(action_id)
        return action is not None and self._app.allows(action)

    def _picked(self) -> CreatureView:
        if self._session.picker.creature is None:
            raise Refusal("Nobody is here yet.")
        return self._session.picker.creature

    def _form(self, command: str, **placeholders: str) -> None:
        from paravent.tui.screens.command import open_command

        open_command(self._app, command, placeholders=placeholders)

    def show_popups(self) -> None:
        session = self._session
        session.report_faults()
        while session.popups:
            from paravent.tui.screens import menus

            popup = session.popups.pop(0)
            if isinstance(popup, LongAnswer):
                menus.open_answer(self._app, popup)
            elif isinstance(popup, OpenedPage):
                self._open_page(popup)
            else:
                menus.open_plugin_problem(self._app, popup)

    def _open_page(self, page: OpenedPage) -> None:
        """A page that arrives must not take the keys of a player, who may be typing."""
        session = self._session
        if page.is_new and session.seat.role == "player":
            advice = session.translate("To read {name}, type: pages", name=page.name)
            session.tell(advice, "good")
        else:
            self._read(Target("page", page.name))

    # Typed lines

    def typed(self) -> list[KeyAction]:
        """The actions that are no command of the table, and go by their id at the prompt."""
        return [
            action
            for action in self._app.allowed_actions()
            if action.id not in self._session.table.rules.verbs
        ]

    def completions(self, line: str) -> list[Completion]:
        language = self._session.language
        names = [action.french_name if language == "fr" else action.id for action in self.typed()]
        return complete(self._session.tx, line, names, language)

    def run_line(self, line: str) -> None:
        """A typed line is an action, the answer to a question, or else a command."""
        session = self._session
        name, _, rest = (part.strip() for part in line.partition(" "))
        verb, typed = verb_called(session.table.rules, name), self.typed()
        by_name = {fold(word): action.id for action in typed for word in (action.french_name, action.id)}
        name = by_name.get(fold(name)) or ("" if rest else OTHER_NAMES.get(fold(name), ""))
        opened = _OPENED_ALONE.get(verb.command.name) if verb and not (rest or verb.plugin) else None
        if not verb and session.question and (choice := session.question.choice_called(line)):
            session.answer(choice)
        elif opened and self.allows(opened):
            self._app.action_perform(opened)
        elif verb or not name:
            session.send(line)
        elif name == "sheet":
            named = session.scene.rows[Directory(session.tx).creature(rest.strip('"')).id] if rest else None
            self.open_sheet(named or session.own_hero or self._picked())
        elif name == "search":
            self.do_search(rest)
        elif rest:
            raise Refusal("Type {name} alone.", name=line.split()[0])
        else:
            self._app.action_perform(name)

    # The fight

    def do_fight(self) -> None:
        if self._session.scene.round:
            raise Refusal("A fight is already on. To end it, press {key}.", key=self._app.key_for("end"))
        self._session.send("fight")

    def do_next(self) -> None:
        self._session.send("next")

    def do_auto(self) -> None:
        session = self._session
        if not (session.scene.round and len(standing_sides(session.table.look(session.seat))) < 2):
            session.send("auto")
        elif self.allows("end"):
            self.do_end()
        else:
            session.tell(session.translate("To finish the fight, type: end"))

    def do_undo(self) -> None:
        self._session.send("undo")

    def do_redo(self) -> None:
        self._session.send("redo")

    def do_end(self) -> None:
        self._session.tx.require_fight()
        self._form("end", xp=self._session.translate("empty: what the rules give"))

    # The picked creature

    def do_attack(self) -> None:
        target = self._picked()
        self._session.picker.remember_target()
        options = "".join(f" {key}={value}" for key, value in self._session.shot_options().items())
        self._session.send(f"attack {self._session.word_for(target)}{options}")

    def do_aim(self) -> None:
        self._form("attack")

    def do_act(self) -> None:
        from paravent.tui.screens.actions import open_actions

        open_actions(self._app)

    def do_initiative(self) -> None:
        self._form("initiative")

    def do_damage(self) -> None:
        self._form("damage")

    def do_heal(self) -> None:
        self._form("heal")

    def do_effect(self) -> None:
        self._form("effect")

    def do_test(self) -> None:
        from paravent.tui.screens.menus import open_tests

        session, picked = self._session, self._picked()
        is_theirs = session.seat.is_gm or session.tx.visibility.controls(picked.id)
        open_tests(self._app, picked if is_theirs else session.own_hero or picked)

    def do_sheet(self) -> None:
        """A foe's sheet has nothing for a player, who gets their own."""
        picked = self._picked()
        self.open_sheet(picked if picked.is_known else self._session.own_hero or picked)

    def open_sheet(self, creature: CreatureView) -> None:
        from paravent.tui.screens.sheet import open_sheet

        open_sheet(self._app, creature)

    def do_more(self) -> None:
        from paravent.tui.screens.menus import open_creature_menu

        open_creature_menu(self._app, self._picked())

    def do_hide(self) -> None:
        creature = self._picked()
        self._session.send(f"{'reveal' if creature.hidden else 'hide'} {self._session.word_for(creature)}")

    def do_lurk(self) -> None:
        self._session.send(f"lurk {self._session.word_for(self._picked())}")

    def do_earlier(self) -> None:
        self._move_in_order(-1, "before")

    def do_later(self) -> None:
        self._move_in_order(1, "after")

    def _move_in_order(self, step: int, keyword: str) -> None:
        session, creature = self._session, self._picked()
        order = [other for other in session.scene.order if creature.led or not other.led]
        if creature not in order or not 0 <= order.index(creature) + step < len(order):
            raise Refusal("{name} can't move that way in the order.", name=creature.name)
        other = order[order.index(creature) + step]
        session.send(f"order {session.word_for(creature)} {keyword} {session.word_for(other)}")

    # Preparation

    def do_new_hero(self) -> None:
        from paravent.tui.screens.menus import open_new_hero

        open_new_hero(self._app)

    def do_monsters(self) -> None:
        from paravent.tui.screens.bestiary import open_bestiary

        open_bestiary(self._app)

    def do_encounters(self) -> None:
        from paravent.tui.screens.bestiary import open_encounters

        open_encounters(self._app)

    def do_rules(self) -> None:
        from paravent.tui.screens.rules import open_rules

        open_rules(self._app)

    def do_next_scene(self) -> None:
        scenes = self._session.scene_names()
        if len(scenes) == 1:
            raise Refusal("There is one scene. To split the party, pick a creature and move it to another.")
        self._session.send(f"scene {quote(after(self._session.scene.scene, scenes))}")

    def do_scenes(self) -> None:
        from paravent.tui.screens.adventure.screen import AdventureScreen

        self._app.push_screen(AdventureScreen(self._session))

    def do_go(self) -> None:
        self._form("go")

    def do_next_party(self) -> None:
        names = parties_in_use(self._session.table.campaign, self._session.tx.party_name)
        if len(names) == 1:
            self.do_parties()
        else:
            self._session.send(f"party {always_quote(after(self._session.tx.party_name, names))}")

    def do_parties(self) -> None:
        from paravent.tui.screens.parties.choosing import open_parties

        open_parties(self._app)

    def do_people(self) -> None:
        from paravent.tui.screens.parties.people import open_people

        open_people(self._app)

    def do_evenings(self) -> None:
        from paravent.tui.screens.parties.evenings import open_evenings

        open_evenings(self._app)

    def do_notes(self) -> None:
        from paravent.tui.screens.adventure.scene_parts import edit_text

        edit_text(self._app, "notes")

    def do_pages(self) -> None:
        from paravent.tui.screens.pages.listing import open_pages

        open_pages(self._app)

    def do_cues(self) -> None:
        self._read(Target("scene", self._session.scene.scene))

    def _read(self, target: Target) -> None:
        from paravent.tui.screens.pages.reader import open_reader

        open_reader(self._app, target)

    def play(self, cue: Cue) -> None:
        from paravent.tui.screens.pages.playing import play_cue

        with self._app.reporting():
            play_cue(self._app, cue, self._read)

    def do_draw(self) -> None:
        from paravent.tui.screens.adventure.lists import open_tables

        open_tables(self._app)

    def do_loot(self) -> None:
        from paravent.tui.screens.adventure.treasure import open_loot

        open_loot(self._app)

    def do_shop(self) -> None:
        from paravent.tui.screens.adventure.treasure import open_shop

        open_shop(self._app)

    def equip(self, hero: CreatureView, *, picking: bool) -> None:
        """A new hero who was made from the form goes to the shop. For any other, say how to."""
        session, translate = self._session, self._session.translate
        creature = session.tx.creatures.get(hero.id)
        can_shop = creature and money_of(creature) and on_sale(session.tx)
        key = ("" if picking else "↓ ") + self._app.key_for("shop" if can_shop else "sheet", picking=True)
        if can_shop and session.shops_next:
            self.do_shop()
        elif can_shop:
            session.tell(translate("To equip {name}, open the shop: {key}", name=hero.name, key=key), "hint")
        else:
            session.tell(translate("To equip {name}, open the sheet: {key}", name=hero.name, key=key), "hint")
        session.shops_next = False

    def do_hand(self) -> None:
        self._form("hand")

    def do_pay(self) -> None:
        self._form("pay")

    def do_split(self) -> None:
        if len({c.side for c in self._session.scene.rows.values() if c.is_hero and not c.absent}) > 1:
            self._form("split")
        else:
            self._session.send("split")

    def do_wait(self) -> None:
        self._form("wait")

    def do_remind(self) -> None:
        self._form("remind")

    def do_clocks(self) -> None:
        from paravent.tui.screens.timekeeping import open_clocks

        open_clocks(self._app)

    def do_panes(self) -> None:
        from paravent.tui.screens.menus import open_panes

        open_panes(self._app)

    def do_recap(self) -> None:
        self._session.send("recap")

    def do_forecast(self) -> None:
        from paravent.tui.screens.forecast.screen import ForecastScreen

        self._app.push_screen(ForecastScreen(self._session))

    def do_roll(self) -> None:
        self._form("roll")

    def do_real_dice(self) -> None:
        self._session.send(
            f"table real-dice={after(self._session.table.campaign.real_dice, ['no', 'heroes', 'all'])}"
        )

    def do_players_view(self) -> None:
        self._session.set_players_view(not self._session.in_players_view)
        if self._app.opened is not None:
            note_players_view(self._app.opened.path, is_on=self._session.in_players_view)

    # The app

    def do_search(self, text: str = "") -> None:
        from paravent.tui.screens.search import SearchScreen

        self._app.push_screen(SearchScreen(self._session, text))

    def do_palette(self) -> None:
        from paravent.tui.screens.palette import Palette

        self._app.push_screen(Palette(self._session.translate))

    def do_share(self) -> None:
        from paravent.tui.screens.sharing.seats import open_share

        open_share(self._app)

    def do_phones(self) -> None:
        from paravent.tui.screens.sharing.codes import open_codes

        open_codes(self._app)

    def do_campaigns(self) -> None:
        from paravent.tui.screens.start import leave_for_start

        leave_for_start(self._app)

    def do_import(self) -> None:
        from paravent.tui.screens.files.importing import open_import

        open_import(self._app)

    def do_paste(self) -> None:
        from paravent.tui.screens.files.importing import open_paste

        open_paste(self._app)

    def previews_paste(self, text: str) -> bool:
        """A GM's paste that starts with no command may be a stat block or a table."""
        session, lines = self._app.require_session(), text.strip().split("\n")
        if not session.seat.is_gm or session.in_players_view or len(lines) < 2:
            return False
        # A script may start with a comment, which looks like a heading.
        commands = (
            [line for line in lines if line.strip()[:1] not in "#"] if text.lstrip()[0] == "#" else lines[:1]
        )
        if commands and all(verb_called(session.table.rules, line.partition(" ")[0]) for line in commands):
            return False
        from paravent.tui.screens.files.importing import preview_paste

        with self._app.reporting():
            return preview_paste(self._app, text)
        return True

    def do_export(self) -> None:
        from paravent.tui.screens.files.saving import open_export

        open_export(self._app)

    def do_backups(self) -> None:
        from paravent.tui.screens.files.saving import open_backups

        open_backups(self._app)

    def do_reload(self) -> None:
        from paravent.tui.screens.rules import reload_plugins

        reload_plugins(self._app)

    def do_screenshot(self) -> None:
        from paravent.tui.screens.files.saving import save_screenshot

        save_screenshot(self._app)
