"""The messages of each domain. A module is imported when one of its methods is first called."""
