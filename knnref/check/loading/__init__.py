"""Get at a Python kNN's functions and classes, wherever they are written."""
