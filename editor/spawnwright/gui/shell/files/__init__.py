"""Opening, saving, exporting and comparing files."""
