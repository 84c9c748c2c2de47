"""scikit-learn's words, as thin fronts on `knnref.core`."""
