"""The page on which a hex game is played, watched and replayed."""
