"""A position in, a picture or a text board out."""
