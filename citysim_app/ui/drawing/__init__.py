"""What everything is drawn with: the art, quads, letters and the canvas."""
