"""Every figure of a text, with what it is about."""
