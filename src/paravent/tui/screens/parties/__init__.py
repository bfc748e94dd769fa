"""The dialogs for parties, their evenings, and the people whom they meet."""
