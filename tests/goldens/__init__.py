"""What Spawnwright 0.1.0 (commit 76a7255) answered for each seed. `record` gives the method."""
