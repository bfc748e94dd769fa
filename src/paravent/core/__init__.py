"""The rules engine: state, dice, commands, turn order and history. It does no I/O."""
