"""Reading what players write by mail. Plain Python: no Django, no database."""
