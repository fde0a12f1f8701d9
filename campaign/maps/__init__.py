"""Maps as values: read, generated and checked. No database."""
