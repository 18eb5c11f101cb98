"""The package that `nerx new` writes."""
