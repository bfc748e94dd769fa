"""A seat in a browser, with no socket: what its page is sent, and what comes of its messages."""
