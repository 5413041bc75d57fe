"""Scenario files, the scenario API and the built-in scenarios."""
