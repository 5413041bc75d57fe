"""Trains a LoRA adapter on a world's labels, tests it in llama.cpp, and adopts it if it is better."""
