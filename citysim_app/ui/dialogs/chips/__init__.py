"""How a typed sentence was read, as chips that the player can change before sending it."""
