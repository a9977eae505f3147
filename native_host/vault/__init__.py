"""Keys and sealed storage."""
