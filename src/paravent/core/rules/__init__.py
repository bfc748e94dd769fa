"""What plugins declare, and a campaign's plugins put together."""
