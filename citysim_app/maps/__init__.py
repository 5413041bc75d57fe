"""Tiled files and the city generator, read into what a world needs."""
