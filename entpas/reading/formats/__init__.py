"""One reader a format. Each is imported only when its format comes, and its library with it."""
