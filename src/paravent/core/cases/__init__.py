"""The rule language. Its cases are compiled to closures, and never passed to `eval`."""
