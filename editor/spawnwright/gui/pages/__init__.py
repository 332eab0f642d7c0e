"""The pages of the window. None imports another: what they share is in `widgets` and `plots`."""
