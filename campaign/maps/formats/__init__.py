"""The kinds of file that maps come in. Each is turned into GeoJSON, for `features` to check."""
