"""The paragraphs of a stat block, read into moves."""
