"""CitySim beside real towns, and GenSim's experiments repeated."""
