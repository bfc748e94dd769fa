"""The working copy that a command changes, its creatures, and the calls to plugins."""
