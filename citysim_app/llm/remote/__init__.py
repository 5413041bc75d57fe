"""Uses an OpenAI-compatible server as the model. Runs in a process of its own."""
