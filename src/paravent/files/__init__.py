"""The one way to read a text file, and the one way to write a file."""
