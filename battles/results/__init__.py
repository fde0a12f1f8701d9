"""The writes that prepare a battle and settle it."""
