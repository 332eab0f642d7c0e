"""The Tags and Project pages: what the whole project shares."""
