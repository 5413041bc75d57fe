"""All that imports torch. It runs in a child process, which `worker` is the way into."""
