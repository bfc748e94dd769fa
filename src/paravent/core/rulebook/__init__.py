"""Which cases each creature has, and running them at each point of play."""
