"""The Town dialog and its tabs."""
