"""Documents, batches of token columns, and the nodes that cut and normalise text."""
