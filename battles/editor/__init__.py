"""The army list editor, for whatever page keeps a list."""
