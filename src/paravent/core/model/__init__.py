"""A campaign as a value, its typed fields, and who may know what of it."""
