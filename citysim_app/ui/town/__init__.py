"""The town as it is seen: map, crowd, weather and overlays."""
