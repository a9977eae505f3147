"""The sidekeep-host process: reads frames and routes methods."""
