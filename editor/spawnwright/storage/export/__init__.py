"""What a game reads, and the runtimes that read it."""
