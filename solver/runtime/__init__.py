"""Streams rows through the router, in order and in bounded memory. Nothing here knows about language."""
