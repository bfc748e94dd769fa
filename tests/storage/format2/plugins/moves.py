"""The stats that the saved campaign needs."""

from paravent import Field, HouseRule

plugin = HouseRule(
    "moves", "Moves", stats=[Field("moves", "Moves", "table"), Field("tongues", "Tongues", "list")]
)
