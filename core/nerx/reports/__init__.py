"""What people read: in the terminal, with rich, and as HTML."""
