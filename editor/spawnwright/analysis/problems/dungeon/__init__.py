"""Problems of floors, tables and packs."""
