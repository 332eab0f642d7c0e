"""Spreadsheets and the clipboard: rosters in, rosters out."""
