"""What a cell and a header can say, in any kind of table."""
