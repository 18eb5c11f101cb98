"""What lists and rules do to a text, why, and what is wrong with them."""
