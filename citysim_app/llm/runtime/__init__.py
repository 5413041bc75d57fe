"""Runs a model with llama.cpp. Runs in a process of its own."""
