"""Results as tables and plots, for a terminal, Markdown or one HTML page."""
