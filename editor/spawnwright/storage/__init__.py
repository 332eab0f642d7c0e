"""Everything that touches files: projects, backups, the journal, spreadsheets, exports and schemas."""
