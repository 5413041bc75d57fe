"""The Experiment and Survey dialogs."""
