import json
import tomllib
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign, Effect, Item, Sheet
from paravent.seats.views.replies import state_json
from paravent.storage import BadCampaign
from paravent.storage.campaign.comments import Comments
from paravent.storage.campaign.writer import Writer
from paravent.storage.toml import emit
from tests.storage.tools import FORMAT_1, REGISTRY, play, read

SYSTEMS = ["baston", "dh2", "generic", "oeil-noir"]
SAMPLES = {system: (FORMAT_1 / f"{system}.toml").read_text("utf-8") for system in SYSTEMS}
NAMES = ["Alf", "Bert", "Rat", "Rat 2", '"Orc [/]"', "Chef d'escouade", "12", '"a ""b"" \\ #c"', "x:y", "œ"]
KEYS = (
    "name id scene items effects leader hidden exact stats nom rounds until slot due side life"
    " bonus damage break heal ammo poids defnce overhealed count price range money argent"
)
VALUES = ["1", "0", "-2", "7", "yes", "no", "1d6", '"two words"', '""', "1.5", "true"]
COMMANDS = """hero {w} life=20 courage=9 combat=3 {k}={v}
add {w} x2 life=6 courage=9 at=9 pa=5 damage=2 difficulty=1
add {w} hidden life=4 courage=3 side={o}
follower {w} of {o} life=5 combat=2 courage=7
set {w} {k}={v}
set {w} alias={o} notes={o}
set {w} side={o}
rename {w} to {o}
remove {w}
flee
hide {w}
give {w} {o} {k}={v}
give {w} épée
give {w} epe
give {w} dague {k}={v}
drop {w} {o}
effect {w} {o} {k}=+1 rounds=2
effect {w} lent until=end:{o}
effect {w} vif until=start:{o}
poison {w}
engage {w}
fight
auto
auto
next
delay after {w}
damage {w} 9
heal {w} 50
end xp=7
scene {o}
scene main
move {w} to {o}
bestiary {w} life=1d6 {k}={v}
bestiary {o} like={w}
encounter save {o}
rule on weapon-breakage
rule off weapon-breakage
rule on poison-halving
rule off poison-halving
rule on uncapped-healing
table columns={k} title={o} real-dice=all player-dice=yes
scene {o} text={w} notes={v}
scene {o} name={w}
go {o}
forget {o}
loot {o} {k}={v}
loot {o} x2 hidden {k}={v}
loot money=7 hidden
loot reveal
take {w} {o} x2
give {w} arc
buy {w} {o} x2 price=0
hand {o} to {w}
split
damage enemies 99
remove enemies
restart
undo
redo""".splitlines()


def exactly(campaign):
    """Unlike ==, this tells true from 1."""
    return json.dumps(msgspec.to_builtins(campaign, str_keys=True), sort_keys=True)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_save_then_load_is_the_identity_whatever_was_played(system, seed):
    random = Random(seed)
    table = Table(new_campaign(REGISTRY, system, ["followers"], "T"), REGISTRY, seed=seed)
    play(table, "hero Alf life=20\nhero Bert life=20")
    writer = Writer(table.rules, table.campaign)
    for _ in range(90):
        w, o, k, v = (random.choice(words) for words in (NAMES, NAMES, KEYS.split(), VALUES))
        line = random.choice(COMMANDS).format(w=w, o=o, k=k, v=v)
        stats = table.rules.sheet_fields
        line = " ".join(
            word
            for word in line.split(" ")
            if word.partition("=")[0] not in ("courage", "combat", "at", "pa", "damage", "difficulty")
            or stats.find(word.partition("=")[0])
        )
        if table.execute(line, Seat()).recorded:
            text = writer.text(table.campaign)
            loaded = read(text)
            assert exactly(loaded.campaign) == exactly(table.campaign), line
            assert loaded.warnings == [], line
            assert Writer(loaded.rules, loaded.campaign).text(loaded.campaign) == text, line


def test_stats_that_would_be_misread_as_flat_keys_survive():
    stats = {"name": "B", "id": 9, "scene": 3, "items": True, "exact": 1, "nom": 2, "side": 1, "text": "30"}
    effect = Effect("x", {"slot": 2, "name": -1})
    hero = Sheet(1, "A", "hero", "party", 5, 5, stats, (Item("y", {"name": 1}),), (effect,))
    table = Table(Campaign("generic", creatures={1: hero}, last_id=1), REGISTRY)
    assert read(Writer(table.rules, table.campaign).text(table.campaign)).campaign == table.campaign


def test_a_flag_that_replaces_the_number_1_is_saved():
    table = Table(new_campaign(REGISTRY, "generic", [], "T"), REGISTRY)
    writer = Writer(table.rules, table.campaign)
    play(table, "hero A life=5 luck=1")
    assert "luck = 1" in writer.text(table.campaign)
    play(table, "set A luck=yes")
    assert "luck = true" in writer.text(table.campaign)


scalars = st.one_of(
    st.integers(-(2**40), 2**40),
    st.booleans(),
    st.floats(allow_nan=False),
    st.dates(),
    st.text(max_size=8),
    st.sampled_from(["Alf", "1d6", "end:Alf", "main", 0, 1, 2, -1, "a\nb\n"]),
)
all_keys = st.sampled_from([*KEYS.split(), "fight", "order", "turn", "monsters", "rank"]) | st.text(
    max_size=4
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(all_keys, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(all_keys, values, max_size=4))
def test_any_table_is_written_as_toml_reads_it(table):
    assert tomllib.loads(emit.tables("t", table)) == {"t": table}


def loads_or_is_refused(content):
    """What loads can be shown, played, and saved with no loss."""
    try:
        loaded = read(content)
    except BadCampaign as error:
        assert error.problems
        return
    blocks = Writer(loaded.rules, loaded.campaign).blocks(loaded.campaign)
    text, _ = Comments(loaded.text, loaded.rules.sheet_fields).restore(blocks)
    assert read(text).campaign == loaded.campaign
    table = Table(loaded.campaign, REGISTRY, seed=1)
    state_json(table.look(Seat()))
    for line in ("auto", "next", "show", "end"):
        reply = table.execute(line, Seat())
        assert "Paravent failed" not in str(reply.error)


def tables_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from tables_in(inner)


@settings(max_examples=150)
@given(st.sampled_from(SYSTEMS), st.data())
def test_any_value_anywhere_loads_or_is_refused(system, data):
    document = tomllib.loads(SAMPLES[system])
    tables = list(tables_in(document))
    table = tables[data.draw(st.integers(0, len(tables) - 1))]
    key = data.draw(st.sampled_from([*table, "options", "data", "rules", "masks", "pools"]) | all_keys)
    if data.draw(st.integers(0, 4)):
        table[key] = data.draw(values)
    else:
        table.pop(key, None)
    loads_or_is_refused(emit.pairs(document))


@settings(max_examples=150)
@given(
    st.sampled_from(SYSTEMS),
    st.integers(0, 1500),
    st.integers(0, 30),
    st.binary(max_size=4) | st.text("\"'[]{}=#\n\\.,“é 1", max_size=5).map(str.encode),
)
def test_any_damage_to_the_text_loads_or_is_refused(system, start, length, junk):
    content = SAMPLES[system].encode()
    loads_or_is_refused(content[:start] + junk + content[start + length :])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_format_1_file_still_opens_in_mid_fight(system):
    loaded = read(SAMPLES[system])
    campaign, fight = loaded.campaign, loaded.campaign.scenes["main"].fight
    alf = campaign.creatures[1]
    assert loaded.warnings == []
    assert (alf.name, alf.life, alf.max_life, [effect.rounds for effect in alf.effects]) == (
        "Alf",
        17,
        20,
        [3],
    )
    assert (fight.round, fight.turn, len(fight.acted)) == (2, 1, 1)
    assert [item.name for item in campaign.scenes["main"].loot] == ["torche"]
    assert campaign.scene_names() == ["main", "cave"]
    unknown = '\n[[prepared.scenes]]\nname = "main"\nplayed = true\nunknown = true\n'
    migrated = SAMPLES[system].replace("format = 1", "format = 3") + unknown
    assert Writer(loaded.rules, campaign).text(campaign) == migrated
    play(Table(campaign, REGISTRY, seed=1), "auto\nauto\nend\nencounter Nid")
