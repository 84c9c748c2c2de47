"""`fit`, `predict` and `explain`: check the input, ask the search, and let the textbook vote."""
