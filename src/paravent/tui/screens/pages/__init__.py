"""Pages of lore, and playing what pages and notes call for."""
