"""kNN as the book gives it. Read `algorithm`, then `distances`, `votes`, `regression` and `ties`.

Each function is its formula. Nothing here checks its input or is tuned, and the folder runs alone.
The same names in `knnref` itself call these functions, after refusing bad input and bringing
extreme numbers into range.
"""
