"""Claims that neither the flashcards nor the chapter make."""
