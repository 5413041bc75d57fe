"""Fetches, converts and keeps models."""
