"""What a case writes in a text: its conditions, its amounts, and the names in both."""
