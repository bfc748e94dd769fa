"""`export --adventure`, `new --from` and `import`, from the command line."""

from paravent.storage import read_campaign
from tests.adventures.tools import CLEAR_THE_RACE, HEROES, MILL, edited
from tests.storage.tools import REGISTRY, session

SETTINGS = """
[calendar]
months = [{ name = "Thaw", days = 30 }]
[data.oeil-noir.spells.Givre]
cost = 2
damage = "1d6"
[data.oeil-noir.bestiary.Ork]
life = 50
"""


def test_an_adventure_goes_from_a_played_campaign_to_a_new_one(tmp_path, cli):
    played, before, after, new = (tmp_path / f"{name}.toml" for name in "abcd")
    played.write_text(MILL + SETTINGS, "utf-8")
    assert cli("export", played, before, "--adventure")[0] == 0
    traces = "wait 3h\nremind 2d zq\nclock zq\nwhisper Alf zq\npage Letter reveal\nparty zq with Bea\nadd Ork"
    session(played, f"{HEROES}\n{CLEAR_THE_RACE}\n{traces}\nfight\nauto")
    assert cli("export", played, after, "--adventure")[:1] == (0,)
    assert after.read_text("utf-8") == before.read_text("utf-8")
    assert cli("new", new, "--from", after, "--title", "Jeudi", "--rule", "followers")[0] == 0
    campaign, original = read_campaign(new, REGISTRY), read_campaign(before, REGISTRY)
    assert (campaign.title, campaign.house_rules) == ("Jeudi", ("lucky", "followers"))
    for key in ("scenes", "creatures", "pages", "tables", "data", "calendar", "rules", "conditions"):
        assert getattr(campaign, key) == getattr(original, key) and getattr(campaign, key)
    assert "up to date" in cli("import", new, played.with_name("b.toml"))[1]
    after.write_text(edited(MILL + SETTINGS, "life = 50", "life = 60"), "utf-8")
    saved = new.read_bytes()
    assert "Setting data.oeil-noir.bestiary.Ork" in cli("import", new, after, "--dry-run")[1]
    assert (new.read_bytes(), cli("import", new, after)[0]) == (saved, 0)
    assert read_campaign(new, REGISTRY).data["oeil-noir"]["bestiary"]["Ork"] == {"life": 60}


def test_an_import_changes_none_of_the_campaigns_rules(tmp_path, cli):
    mill, own = tmp_path / "mill.toml", tmp_path / "own.toml"
    mill.write_text(MILL + SETTINGS, "utf-8")
    own.write_text('system = "oeil-noir"')
    session(own, "wait 1h")
    code, _, warnings = cli("import", own, mill)
    campaign = read_campaign(own, REGISTRY)
    assert (code, campaign.house_rules, list(campaign.data["oeil-noir"])) == (0, (), ["spells"])
    assert "off here: lucky" in warnings and "calendar, data.oeil-noir.bestiary.Ork" in warnings
    assert session(own, "rule on lucky").table.campaign.house_rules == ("lucky",)


def test_the_export_of_an_old_campaign_says_what_is_not_known(tmp_path, cli):
    old, out = tmp_path / "old.toml", tmp_path / "out.toml"
    old.write_text(
        'format = 2\nsystem = "generic"\nlast_id = 1\n'
        'monsters = [{ name = "Imp", life = 1, max_life = 5, scene = "Pit" }]'
    )
    code, _, warnings = cli("export", old, out, "--adventure")
    assert code == 0 and all(
        "prepared state isn't known: Pit" in text for text in (warnings, out.read_text("utf-8"))
    )
    assert read_campaign(out, REGISTRY).creatures[1].life == 5


def test_mistakes_are_refused_and_write_nothing(tmp_path, cli):
    mill, new = tmp_path / "mill.toml", tmp_path / "new.toml"
    mill.write_text(MILL, "utf-8")
    assert "plays oeil-noir" in cli("new", new, "--from", mill, "--system", "5e")[2]
    assert "can't be read" in cli("new", new, "--from", tmp_path / "none.toml")[2]
    assert "already exists" in cli("new", mill, "--from", mill)[2]
    assert "must end in" in cli("export", mill, new.with_suffix(".csv"), "--adventure")[2]
    assert "for a GM" in cli("export", mill, new, "--adventure", "--players")[2]
    mill.write_text(edited(MILL, '["lucky"]', '["moon"]'), "utf-8")
    assert "can't be loaded: moon" in cli("new", new, "--from", mill)[2]
    assert [path.name for path in tmp_path.iterdir()] == ["mill.toml"]
