"""The save file: command log, checkpoints, journal and branches."""
