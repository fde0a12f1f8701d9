"""A battle in memory, and its words."""
