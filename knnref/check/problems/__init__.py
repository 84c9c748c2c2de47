"""Seeded problems of many kinds, each of which a right kNN solves."""
