"""The app in the terminal of a guest, which a transport such as SSH provides. Start at `window`."""
