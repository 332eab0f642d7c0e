"""Maps made in Tiled: reading them, and making a board of them."""
