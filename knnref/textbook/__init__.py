"""kNN as the book gives it. Read `algorithm`, then `distances`, `votes` and `regression`.

Nothing here is tuned or has options. The rest of the package must give the same answers.
"""
