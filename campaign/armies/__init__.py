"""Players' lists."""
