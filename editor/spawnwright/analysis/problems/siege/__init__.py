"""Problems of nights, towers, players and the map."""
