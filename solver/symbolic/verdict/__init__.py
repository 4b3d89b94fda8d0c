"""The guard that every chooser passes, and the wording of its findings."""
