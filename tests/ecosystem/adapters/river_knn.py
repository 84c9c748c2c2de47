"""river's classifier with exact search, a window that holds every row, and an unweighted vote."""

from river import neighbors


def predict(points, labels, new_points, k):
    engine = neighbors.LazySearch(window_size=len(points))
    model = neighbors.KNNClassifier(n_neighbors=k, engine=engine, weighted=False)
    for point, label in zip(points, labels):
        model.learn_one(dict(enumerate(point)), label)
    return [model.predict_one(dict(enumerate(point))) for point in new_points]
