"""The manual in docs/, served as pages of the site."""
