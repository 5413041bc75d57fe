"""Turns residents' questions into answer commands: recall, prompts and attention."""
