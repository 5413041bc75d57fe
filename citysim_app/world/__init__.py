"""State and rules. Deterministic: world + commands -> next world."""
