"""What a file holds of each party."""
