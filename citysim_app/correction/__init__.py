"""Finding errors, repairing the past, and teaching the model."""
