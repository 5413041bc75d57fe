"""What stands around and over the map while the town runs."""
