"""The one door to a world, for the window, the command line and Python users."""
