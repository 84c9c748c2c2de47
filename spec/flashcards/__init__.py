"""Seventeen flashcards on kNN, one to a file."""
