"""Mail and chat going out."""
