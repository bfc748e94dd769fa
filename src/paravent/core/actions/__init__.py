"""What a creature can do: the list, doing one thing of it, and choosing for `auto`."""
