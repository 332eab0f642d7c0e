"""Spreadsheets and the clipboard: records in, records out."""
