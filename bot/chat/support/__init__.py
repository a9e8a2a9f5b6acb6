"""What handlers and posts are built from: the request, controls, text and limits."""
