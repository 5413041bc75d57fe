"""CitySim: a tile city whose residents think with a local language model."""
