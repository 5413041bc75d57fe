"""Crushes, feuds, debts and secrets: unfinished business that residents' own decisions settle."""
