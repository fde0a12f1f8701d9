"""Campaign systems: rules as data, and the one engine that plays them all."""
