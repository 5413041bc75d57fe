"""Government, elections, movements, disputes and culture."""
