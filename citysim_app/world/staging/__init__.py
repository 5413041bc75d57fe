"""What a scenario keeps in the world, so that it saves, replays and rewinds with the rest."""
