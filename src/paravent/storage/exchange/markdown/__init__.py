"""Adventures as Markdown: reading a file or a folder of notes, and writing one that reads the same."""
