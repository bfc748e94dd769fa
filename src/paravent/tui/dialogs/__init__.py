"""The general kinds of dialog: a menu, a form, a page to read and a text to edit."""
