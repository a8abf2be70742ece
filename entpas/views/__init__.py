"""What the views of both languages share."""
