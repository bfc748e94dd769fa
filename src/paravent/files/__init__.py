"""The one way to read a text file, the one way to write a file, and where a TOML text's keys are."""
