"""The arbiter's corrections: rulings, event battles, undo and rollback."""
