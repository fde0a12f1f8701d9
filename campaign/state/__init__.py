"""From rows to values and back, and the locks."""
