"""The generated city: a grid of streets for any population."""
