"""Health, schooling, families, and coming and going."""
