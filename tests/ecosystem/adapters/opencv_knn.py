"""OpenCV's `KNearest` with its default, the brute-force search. It takes only integer labels."""

import cv2
import numpy


def predict(points, labels, new_points, k):
    model = cv2.ml.KNearest_create()
    model.train(numpy.array(points, "float32"), cv2.ml.ROW_SAMPLE, numpy.array(labels, "int32"))
    _, found, _, _ = model.findNearest(numpy.array(new_points, "float32"), k)
    return found.ravel()
