"""From a key press to an action: the list of actions, their keys, and the order in which keys are handled."""
