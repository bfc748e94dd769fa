"""The app. Widgets hold no truth: they draw what the `Cockpit` holds, and keys become commands."""
