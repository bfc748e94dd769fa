"""What the SSH and web transports share: addresses, accepting clients, and the limits of a client."""
