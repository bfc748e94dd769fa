"""The start screen, and each dialog that opens over the table."""
