"""What the game does in forecasts."""
