"""The adventure: its scenes on the left, and all that one of them holds on the right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from paravent.core.combat import places
from paravent.core.model.seat import played_scenes
from paravent.core.model.state import Scene
from paravent.core.prepared.authors import texts_beside
from paravent.core.sheets.treasure import hoard_of
from paravent.core.text.matching import split_number
from paravent.core.text.messages import tr
from paravent.core.text.spelling import always_quote
from paravent.core.text.values import read_name
from paravent.forecast.glances import SceneForecasts
from paravent.seats.forms import FormField
from paravent.seats.session import Session
from paravent.tui.dialogs.base import Dialog
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.reader import scroll
from paravent.tui.render.authors import authors_version
from paravent.tui.render.cells import BLANK, KEY, clip, spread, wrap
from paravent.tui.render.sheet import note_lines
from paravent.tui.screens.adventure import lists, scene_parts, treasure
from paravent.tui.screens.command import open_command, send_from_dialog
from paravent.tui.screens.forecast.screen import ForecastScreen
from paravent.tui.widgets.lines import ScrollingText
from paravent.tui.widgets.timers import call_after

# Seconds between two looks at the forecasts.
_TICK = 0.2
_PARTS = {"t": "text", "n": "notes", "m": "monsters", "l": "loot", "f": "forecast", "r": "rename"}


class AdventureScreen(Dialog):
    """While it is open, the seat looks at the scene that is being changed. The party stays where it is."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"change('{part}')") for key, part in _PARTS.items()),
        Binding("v", "leave_for('scene')"),
        Binding("s", "reset"),
        Binding("a", "settle_texts"),
        Binding("plus,insert", "new_scene"),
        Binding("delete,f8", "forget"),
        Binding("pageup", "scroll_page(-1)", priority=True),
        Binding("pagedown", "scroll_page(1)", priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session.translate("The adventure"), width=120)
        self._session, self._home = session, session.seat.scene
        self._forecasts = SceneForecasts(session.table, session.tx.party_name)
        self._list = OptionList(markup=False, compact=True, id="scenes")
        self._page = ScrollingText(self._page_lines, "page")
        self.body = Horizontal(self._list, self._page, id="adventure")
        self._names: list[str] = []
        self._listed: list[Content] = []
        self._wanted: str | None = session.scene.scene
        self._is_ticking = False

    def on_mount(self) -> None:
        self.app.before_leaving.append(self._forecasts.stop)

    def on_unmount(self) -> None:
        self._forecasts.stop()
        if self._forecasts.stop in self.app.before_leaving:
            self.app.before_leaving.remove(self._forecasts.stop)

    def has_closed(self) -> None:
        self._session.look_at(self._home)

    @property
    def _scene(self) -> str | None:
        """The one under the cursor."""
        index = self._list.highlighted or 0
        return self._names[index] if index < len(self._names) else None

    def _others(self) -> dict[str, Callable[[], object]]:
        """The lines under the scenes."""
        app, translate = self.app, self.app.translate
        found: dict[str, Callable[[], object]] = {
            f"+ {translate('New scene')}": self.action_new_scene,
            translate("Items"): partial(lists.open_items, app),
            translate("Random tables"): partial(lists.open_tables, app),
        }
        found |= lists.plugin_lists(app)
        return found | {translate("Split the party"): partial(open_command, app, "move")}

    # Changing

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.app.reporting():
            if self._scene is None:
                self._session.look_at(self._home)
                list(self._others().values())[event.option_index - len(self._names)]()
            else:
                self.action_leave_for(
                    "scene"
                    if self._scene in played_scenes(self._session.table.campaign, self._session.tx.party_name)
                    else "go"
                )

    def on_option_list_option_highlighted(self) -> None:
        self._page.scroll_to(y=0, animate=False)
        self.show_error("")
        self.redraw()

    def action_leave_for(self, command: str) -> None:
        if (scene := self._scene) is not None:
            self.close()
            self._session.send(f"{command} {always_quote(scene)}")

    def action_change(self, part: str) -> None:
        app, session = self.app, self._session
        if (scene := self._scene) is None:
            return
        session.look_at(scene)
        if part in ("text", "notes"):
            scene_parts.edit_text(app, part)
        elif part == "monsters":
            scene_parts.open_monsters(app)
        elif part == "loot":
            treasure.open_loot(app)
        elif part == "forecast":
            session.table.rules.absent.check("odds")
            app.push_screen(ForecastScreen(session))
        else:
            open_command(
                app,
                "scene",
                {"scene": scene},
                only=["name"],
                title=app.translate("Rename"),
                then=partial(self._renamed, scene),
            )

    def _renamed(self, old: str) -> None:
        self._wanted = self._session.seat.scene
        self._home = self._wanted if self._home == old else self._home

    def action_new_scene(self) -> None:
        def start(values: dict[str, str]) -> None:
            name = read_name(values["name"])
            self._wanted = places.named(self._session.table.campaign, name) or name
            self._session.look_at(self._wanted)
            scene_parts.edit_text(self.app, "text")

        translate = self.app.translate
        self.app.push_screen(Form(translate("New scene"), [FormField("name", translate("Name"))], start))

    def action_forget(self) -> None:
        if (scene := self._scene) is not None:
            self._session.look_at(self._home)
            if scene in self._session.table.campaign.scene_names():
                send_from_dialog(self.app, f"forget {always_quote(scene)}")

    def action_reset(self) -> None:
        if (scene := self._scene) is not None:
            send_from_dialog(self.app, f"reset {always_quote(scene)}")

    def action_settle_texts(self) -> None:
        if (scene := self._scene) is None or not texts_beside(self._session.table.campaign, "scene", scene):
            return
        app, translate, line = self.app, self.app.translate, f"author {always_quote(scene)}"
        items = [
            MenuItem(
                translate("Keep mine, and forget the author's"),
                partial(send_from_dialog, app, f"{line} forget"),
            ),
            MenuItem(
                translate("Take the author's in place of mine"),
                partial(send_from_dialog, app, f"{line} take"),
            ),
        ]
        app.push_screen(Menu(translate("You both changed it"), lambda: items))

    def action_scroll_page(self, step: int) -> None:
        scroll(self._page, step, by_page=True)

    def table_changed(self) -> None:
        self.redraw()

    def _tick(self) -> None:
        self._is_ticking = False
        if not self.is_closed and self.app.session is self._session:
            self._forecasts.work(self._names, first=self._scene)
            self.redraw()

    # Drawing

    def parts(self) -> Sequence[Widget]:
        return [self.body]

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        if self._scene is None:
            return [("enter", translate("Open")), *super().keys()]
        go = (
            []
            if self._scene in played_scenes(self._session.table.campaign, self._session.tx.party_name)
            else [("enter", translate("Go there"))]
        )
        others = [("plus", translate("New")), ("r", translate("Rename")), ("delete", translate("Forget"))]
        return [*go, ("v", translate("Look")), *others, *super().keys()]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        session, left = self._session, min(32, width // 3)
        self._names = list(dict.fromkeys([*session.table.campaign.scene_names(), session.scene.scene]))
        played = played_scenes(session.table.campaign, session.tx.party_name)
        lines = [self._scene_line(name, left - 1, has_party=name in played) for name in self._names]
        lines += [clip(Content.styled(f"  {label}", "$muted"), left - 1) for label in self._others()]
        self._list.styles.width = left
        if lines != self._listed or self._wanted in self._names:
            cursor = (
                self._names.index(self._wanted) if self._wanted in self._names else self._list.highlighted
            )
            self._listed, self._wanted = lines, None
            self._list.set_options(lines)
            self._list.highlighted = min(cursor or 0, len(lines) - 1)
        self._page.redraw()
        if not self._is_ticking and self._forecasts.needs_work(self._names):
            self._is_ticking = True
            call_after(self, _TICK, self._tick)
        return height, 0

    def _scene_line(self, name: str, width: int, *, has_party: bool) -> Content:
        wins = self._forecasts.wins(name)
        title = Content(f"{'●' if has_party else ' '} {self._session.scene_title(name)}")
        return spread(title, Content.styled(f" {self.app.translate(wins)}" if wins else "", "$muted"), width)

    def _page_lines(self, width: int) -> list[Content]:
        if (name := self._scene) is None:
            return []
        session, translate = self._session, self.app.translate
        campaign, rules = session.table.campaign, session.table.rules
        scene = campaign.scenes.get(name) or Scene()
        kinds = Counter(
            split_number(s.name)[0]
            for s in campaign.creatures.values()
            if s.scene == name and s.kind == "monster"
        )
        monsters = ", ".join(kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items())
        seen, hidden = hoard_of(scene).labels(rules), hoard_of(scene, hidden=True).labels(rules)
        loot = [translate("{sum}.", sum=seen)] * bool(seen) + [
            translate("Hidden: {items}.", items=hidden)
        ] * bool(hidden)

        def plain(text: str) -> list[Content]:
            return wrap(Content(text), width - 2) if text else []

        sections = [
            ("t", translate("To read aloud"), plain(scene.text)),
            ("n", translate("GM's notes"), note_lines(scene.notes, width - 2) if scene.notes else []),
            ("m", translate("Monsters"), plain(monsters)),
            ("l", translate("Loot"), plain(" ".join(loot))),
        ]
        if theirs := authors_version(session, "scene", name, width - 2):
            sections.insert(2, ("a", translate("You both changed it"), theirs))
        if (played := campaign.played.get(name)) and played.is_played:
            state = tr("Its prepared state isn't known.") if played.is_unknown else tr("It has been played.")
            sections.append(("s", translate("Stock it again"), plain(translate(state))))
        if rules.has_attacks:
            verdict = " ".join(map(translate, self._forecasts.verdict(name)))
            sections.append(("f", translate("Forecast"), plain(verdict)))
        lines: list[Content] = []
        for key, title, body in sections:
            lines.append(Content.assemble((key, KEY), (f" {title}", "bold")))
            lines += [Content("  ") + line for line in body] + [BLANK] * bool(body)
        return lines
