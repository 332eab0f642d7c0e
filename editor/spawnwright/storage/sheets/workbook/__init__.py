"""The workbook of a whole project, written and read back."""
