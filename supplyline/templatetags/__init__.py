"""Tags that every template has, with nothing to load."""
