"""From a file's bytes to rows and columns, before they have a meaning."""
