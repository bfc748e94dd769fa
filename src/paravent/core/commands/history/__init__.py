"""The commands that go back over what was played."""
