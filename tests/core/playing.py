"""A table in memory, played and read as users do."""

import json
from functools import cache
from types import SimpleNamespace

from paravent import HouseRule, hookimpl
from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.visibility import Visibility
from paravent.core.rules.plugin import Plugin
from paravent.loading import PluginRegistry
from paravent.seats.translator import Translator
from paravent.seats.views.log import read_log
from paravent.seats.views.replies import reply_json, state_json

registry = cache(PluginRegistry)
# Who plays in this order, with no roll for it.
TRIO = "hero Ana life=20 initiative=30; add Bat life=9 initiative=20; add Cur life=9 initiative=10"


class Evening:
    """Scripts are commands with `;` between them. `Evening(TRIO)` plays one at once."""

    def __init__(self, script="", system="generic", rules=(), library=None):
        library = library or registry()
        self.table = Table(new_campaign(library, system, rules, "Test"), library, seed=1)
        self.run(script)

    def seat(self, hero, **traits):
        return player_seat(self.table.campaign, hero, **traits)

    def send(self, line, seat=None):
        """The JSON of one command, which may be refused but must not fail."""
        seat = seat or Seat()
        reply = self.table.execute(line, seat)
        assert reply.culprit is None, str(reply.error)
        assert "failed" not in getattr(reply.error, "template", ""), (line, str(reply.error))
        return reply_json(self.table, seat, reply, Translator())

    def run(self, script, seat=None):
        """The log of the last command, as one text."""
        log = []
        for line in filter(str.strip, script.split(";")):
            reply = self.send(line, seat)
            assert reply["ok"], (line, reply["error"])
            log = reply["log"]
        return "\n".join(log)

    def refuse(self, line, seat=None):
        before = self.table.campaign
        reply = self.send(line, seat)
        assert not reply["ok"], reply["log"]
        assert self.table.campaign is before
        return reply["error"]

    @property
    def state(self):
        return state_json(self.table.look(Seat()))

    @property
    def moment(self):
        return self.state["round"], self.state["turn"]

    @property
    def names(self):
        return list(self.state["creatures"])

    def __getitem__(self, name):
        return self.state["creatures"][name]

    def effects(self, name):
        return [effect["name"] for effect in self[name]["effects"]]

    def seen_by(self, seat):
        """The whole log and the scene, as a seat has them."""
        log = read_log(self.table.store, Visibility(self.table.campaign, seat), Translator())
        state = json.dumps(state_json(self.table.look(seat)), ensure_ascii=False)
        return "\n".join([*(line.plain() for line in log), state])


def with_hooks(script, **functions):
    """An evening under a house rule made of these hooks."""
    hooks = type("Hooks", (), {name: hookimpl(function) for name, function in functions.items()})
    rule = Plugin(HouseRule("own", "Own"), hooks, "test", {}, lambda language: {})
    library = SimpleNamespace(
        get=lambda name, campaign=None: rule if name == rule.id else registry().get(name),
        all=lambda campaign=None: [rule],
    )
    return Evening(script, rules=[rule.id], library=library)
