"""Pages and notes for a seat: as a tree to draw, and as they arrive."""
