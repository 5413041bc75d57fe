"""Experiments and surveys in a process of their own, for a window."""
