"""Each NAME.toml here is a built-in scenario. A NAME.py beside it holds its `script`."""
