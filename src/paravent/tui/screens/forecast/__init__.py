"""The forecast, and the search for a balanced fight."""
