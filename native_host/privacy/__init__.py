"""The gate that clears a request: markers, restoring and consent."""
