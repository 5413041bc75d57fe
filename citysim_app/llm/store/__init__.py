"""Fetches, converts and keeps models. Runs in a process of its own."""
