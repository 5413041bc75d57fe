"""Measures and exports."""
