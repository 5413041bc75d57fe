"""A game in progress. Nothing here draws."""
