"""The rules, each written once. No files, no clock, no Qt."""
