"""The small generated town: a plain grid of streets."""
