"""Going back: to the start of a turn, or to before one battle's result."""
