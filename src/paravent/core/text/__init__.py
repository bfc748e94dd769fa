"""Messages, refusals, and reading what people type."""
