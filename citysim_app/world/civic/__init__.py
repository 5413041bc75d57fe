"""Government, elections, movements and culture."""
