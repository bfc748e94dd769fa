"""What was prepared, kept apart from what play has made of it."""
