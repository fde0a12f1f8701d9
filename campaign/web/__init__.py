"""Pages: a folder for each feature, with its views beside its forms."""
