"""The subcommands `eval`, `baseline` and `generate`."""
