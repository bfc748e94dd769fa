"""All that a seat sees and may do, with no screen and no socket."""
