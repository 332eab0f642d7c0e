"""Tables of records and figures."""
