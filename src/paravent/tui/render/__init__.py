"""Turning views into styled lines. Everything is `Content`, so no text is ever read as markup."""
