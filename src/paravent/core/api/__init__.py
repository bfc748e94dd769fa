"""What a plugin is written against: `Game` and the hooks."""
