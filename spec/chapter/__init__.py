"""The topics of chapter 6 of Provost and Fawcett, *Data Science for Business* (2013)."""
