"""Pure policy, with no network, disk or clock."""
