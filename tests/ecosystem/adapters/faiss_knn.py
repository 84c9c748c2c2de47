"""faiss's exact index. It only searches, so the vote is counted here."""

from statistics import mode

import faiss
import numpy


def predict(points, labels, new_points, k):
    index = faiss.IndexFlatL2(len(points[0]))
    index.add(numpy.array(points, "float32"))
    _, found = index.search(numpy.array(new_points, "float32"), k)
    # -1 stands for a neighbour that was not found.
    return [mode([labels[row] for row in rows if row >= 0] or [None]) for rows in found]
