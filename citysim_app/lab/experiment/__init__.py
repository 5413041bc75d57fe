"""Conditions x seeds, run here or on a Ray cluster, and their tables and report."""
