"""Bounds on what a command or a file may ask for, all well above real use."""

LINE_LENGTH = 4_000
WORDS = 100
NAME_LENGTH = 80
TEXT_LENGTH = 2_000
# A scene's text, and its notes.
SCENE_TEXT_LENGTH = 10_000
PAGES = 5_000
PAGE_LENGTH = 100_000
TRAIL = 200
PARTIES = 100
# How far `undo` looks for a party's own step, behind those of other parties.
STEPS_OF_OTHERS = 500
NUMBER = 1_000_000_000
CREATURES = 5_000
COPIES = 500
ITEMS = 200
EFFECTS = 100
# Of a scene's loot, the bestiary, and the encounters.
ENTRIES = 20_000
DICE = 100
DIE_SIDES = 1_000
DICE_TERMS = 20
# The dice that one throw such as 2d6! may add.
EXPLOSIONS = 100
DICE_PER_COMMAND = 50_000
IDLE_ROUNDS = 100
# In one list or table of a sheet.
NESTED_VALUES = 5_000
NESTED_DEPTH = 8
# That `auto` plays in one turn.
ACTIONS = 50
# Of one pane of a plugin, that a seat is shown.
PANE_ROWS = 100
# How far rules may set each other off, and how many of them one first cause may set off in all.
RULE_DEPTH = 10
RULES_SET_OFF = 1_000
# The longest that a campaign lasts.
DAYS = 1_000_000
# Of one party.
REMINDERS = 50
CLOCKS = 50
# Of one progress clock.
SEGMENTS = 100
# One command plays so many moments of time at most, such as each hour, while rules act at them. In a crowd,
# it plays as many as make `EVENTS` for all the creatures, though never less than `FEWEST_MOMENTS`.
MOMENTS = 1_000
EVENTS = 5_000
FEWEST_MOMENTS = 30
# The effects and timers that may both start and end while one command lets time pass.
ENDINGS = 2_000
