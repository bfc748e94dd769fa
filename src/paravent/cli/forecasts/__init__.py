"""The commands that play fights many times."""
