"""What calls cost, and the limits on it."""
