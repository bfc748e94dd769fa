"""Pages and scenes' notes: their links, what players may read of a page, and what can be played from them."""
