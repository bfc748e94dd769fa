import pytest

from paravent.testing import Table


@pytest.fixture
def table():
    """Ana, with a blade, and Cy, a caster of level 5."""
    table = Table("5e")
    table.run(
        """
        hero Ana life=40 ac=15
        give Ana blade hit=5 damage=1d8+3 type=slashing
        hero Cy life=30 ac=12 level=5 spell_dc=15 spell_attack=7 spell_mod=4 slots=4,3,2
        """
    )
    return table


@pytest.fixture
def against(table):
    """Starts a fight in the order Ana, Cy, monster."""

    def start(monster):
        table.run(f"add {monster} initiative=0\nfight dice=20,19,1")
        return table

    return start
