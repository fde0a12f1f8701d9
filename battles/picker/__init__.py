"""Building a list for a hex game, from its pack's unit types."""
