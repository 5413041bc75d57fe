"""Finding errors, repairing them, and the branches that this leaves."""
