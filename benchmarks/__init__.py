"""Speed, memory and realism, measured on the product itself. Run `python -m benchmarks`."""
