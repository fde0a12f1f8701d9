"""Who holds a seat."""
