"""What the SSH and web transports share: addresses, and the limits of a client."""
