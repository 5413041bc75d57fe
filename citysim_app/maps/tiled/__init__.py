"""Maps saved by Tiled, as TMX or JSON."""
