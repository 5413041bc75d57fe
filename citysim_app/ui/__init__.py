"""The window. It reads the world and sends commands."""
