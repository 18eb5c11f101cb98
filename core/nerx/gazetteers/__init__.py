"""Word lists, and the hits that they and the rules leave on a batch."""
