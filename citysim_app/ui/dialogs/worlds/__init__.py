"""Worlds as files: starting, making, loading and exporting them."""
