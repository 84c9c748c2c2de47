"""What is said about kNN, claim by claim, with a verdict on each. Start at README.md."""
