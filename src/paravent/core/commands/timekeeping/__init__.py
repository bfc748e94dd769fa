"""The commands that go by a party's time."""
