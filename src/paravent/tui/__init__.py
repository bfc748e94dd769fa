"""The Textual app. Widgets draw what a `Session` holds, and keys become its commands."""
