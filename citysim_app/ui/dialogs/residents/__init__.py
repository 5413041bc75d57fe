"""Finding, making and speaking to residents."""
