"""Words and pictures of play."""
