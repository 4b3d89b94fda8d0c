"""The HTTP server. All but `batcher` needs the `serve` extra."""
