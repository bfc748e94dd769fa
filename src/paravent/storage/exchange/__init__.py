"""Import and export: other campaigns, spreadsheets and the log as Markdown."""
