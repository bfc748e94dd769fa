"""Commands for what an adventure holds beside its scenes."""
