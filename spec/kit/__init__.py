"""What the lessons share: inputs, independent answers, and the bookkeeping of verdicts."""
