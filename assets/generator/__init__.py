"""Draws all of CitySim's art and the default town. Run `python -m assets.generator`."""
