"""An adventure, prepared and played from the keys alone."""

import asyncio

from tests.tui.driver import make_table, running, seated

ROOMS = ["1 Place", "2 Puits", "3 Galerie", "4 Crypte", "5 Sortie"]
HEROES = ["Alrik", "Brune", "Corin", "Dagna"]
PARTY = "hero Alf courage=12 money=50\nhero Bea courage=11"


async def prepare(screen):
    await screen.run("aventure")
    for room in ROOMS:
        await screen.press("+", f"'{room}", "enter", f"'Texte de {room}.", "ctrl+s")
        if room == "2 Puits":
            await screen.press(
                "n", "'Corde sciée", "ctrl+s", "m", "enter", "'gob", "enter", "2", "enter", "escape"
            )
            await screen.press("l", "'objet", "enter", "'rubis", "down", "down", "'oui", "enter")
            await screen.press("'argent", "enter", "'41", "enter", "escape")
    await screen.press("down", "down", "down", "enter", "enter", "'Bruits", "enter")
    await screen.press("'1-3 Rien", "enter", "'5-6 Un cri", "ctrl+s")
    assert "peut donner 4" in screen.pane("box")
    await screen.press("enter", "'4 Un pas", "ctrl+s", "escape", "escape")


async def equip(screen, hero):
    await screen.press("f2", "enter", f"'{hero}", "enter")
    if screen.session.question:
        await screen.press("enter")
    await screen.until("Boutique")
    await screen.press("'épée c", "enter", "'veste", "enter", "escape")
    assert [item.name for item in screen.sheet(hero).items] == ["épée courte", "veste matelassée"]


async def test_five_rooms_four_heroes_and_a_recap_in_french(home):
    async with running(language="fr") as screen:
        await screen.press("'nouvelle", "enter", "'oeil", "enter", "'Le puits", "enter")
        screen.table._rng.seed(2)
        await prepare(screen)
        assert (screen.table.campaign.scene, screen.session.scene.scene) == ("main", "main")
        for hero in HEROES:
            await equip(screen, hero)
        await screen.press("down", "j", "'pl", "enter", "j", "'puits", "enter")
        assert "Texte de 2 Puits." in screen.pane("place") and "Corde sciée" in screen.pane("place")
        await screen.press("f7")
        assert "41 pièces" in screen.text and "sciée" not in screen.text and "rubis" not in screen.text
        await screen.press("f7", "f")
        while not screen.session.is_fight_won:
            await screen.press("ctrl+t")
        await screen.press("F", "enter", "S")
        await screen.press("l", "'rubis", "enter", "enter", "escape", "k", "enter")
        for room in "345":
            await screen.press("j", room, "enter")
        await screen.press("tab", "'exporter", "enter", "down", "space", "down", "space", "enter")
    recap = (home / "campaigns" / "le-puits.md").read_text("utf-8").replace("\u00a0", " ")
    for told in (
        " → ".join(ROOMS),
        "Vaincus : Gobelin ×2",
        "rubis",
        "Partage de 41 pièces",
        "Dagna : 2 points",
    ):
        assert told in recap


async def test_a_scene_shows_its_forecast_and_the_party_stays_put():
    table = make_table(f"{PARTY}\nscene cave text=Noir\nadd Gobelin life=1 at=0\nscene main")
    async with seated(table, size=(140, 40)) as screen:
        await screen.press("down", "G", "down")
        async with asyncio.timeout(30):
            await screen.until("wins")
        await screen.press("r", "'crypte", "enter")
        assert table.campaign.scene_names() == ["main", "crypte"]
        await screen.press("delete", "escape")
        assert (table.campaign.scene_names(), screen.session.seat.scene) == (["main"], None)


async def test_an_item_written_in_the_app_is_in_the_shop():
    async with seated(make_table(PARTY)) as screen:
        await screen.press("down", "G", "down", "down", "enter", "enter", "'fiole")
        await screen.press("up", "space", "up", "'12", "enter")
        assert "shop" in screen.pane("box").splitlines()[2]
        await screen.press("escape", "escape", "$", "'fio", "enter")
        assert "Alf has 38 coins. Items: fiole." in screen.pane("box")
        await screen.press("'chev", "enter")
        assert "That costs 2000 coins" in screen.pane("box")


async def test_an_exact_name_comes_first_in_the_shop():
    async with seated(make_table(f"{PARTY}\nset Alf money=80")) as screen:
        await screen.press("down", "$", "'epee", "enter")
        assert "Alf has 0 coins. Items: épée." in screen.pane("box")


async def test_search_finds_notes_but_not_in_the_players_view():
    async with seated(
        make_table(f"{PARTY}\nset Bea notes=traîtresse\nscene cave notes=trappe\nscene main")
    ) as screen:
        await screen.press("ctrl+f", "'tra")
        assert "cave: trappe" in screen.text and "Bea: traîtresse" in screen.text
        await screen.press("escape", "f7", "ctrl+f", "'tra")
        assert "trappe" not in screen.text and "traîtresse" not in screen.text


async def test_the_attack_key_shoots_a_bow():
    async with seated(make_table(f"{PARTY}\nbuy Alf arc\nadd Ork\nfight")) as screen:
        await screen.press("down", "a")
        assert screen.commands()[-1] == "attack Ork range=30"


async def test_an_indirect_attack_takes_two_keys():
    script = "hero Odo combat=1 lore=4 dexterity=5 life=9\nadd Rat difficulty=0 damage=0 life=9"
    script += "\nfight dice=6,6,1,1"
    async with seated(make_table(script, "baston")) as screen:
        await screen.press_slowly("down", "T", "l")
        assert screen.commands()[-1] == "attack Rat trait=lore"


async def test_the_rules_screen_names_the_weapons_that_cannot_break():
    async with seated(make_table(f"{PARTY}\ngive Alf sabre\ngive Bea épée"), size=(140, 40)) as screen:
        await screen.press("down", "R", "'breakage")
        assert "no break: sabre." in " ".join(screen.pane("box").split())


async def test_a_gamebook_fits_a_small_screen():
    async with seated(make_table("hero Moi life=30 money=12\ngive Moi herbes x2 heal=5", "dh2")) as screen:
        await screen.run("140", "14", "notes")
        await screen.press("'Clé sous la dalle", "ctrl+s")
        place, things = screen.pane("place"), screen.pane("loot")
        assert "§ 14" in place and "140 › 14✎" in place and "Clé sous la dalle" in place
        assert "12 coins" in things and "herbes ×2" in things
        await screen.run("add Loup life=9", "fight")
        assert "herbes ×2" in screen.pane("loot") and "Loup" in screen.pane("order")
