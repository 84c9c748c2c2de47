# Each adapter imports its library, which may not be installed. `knnref check` loads them.
collect_ignore_glob = ["*_knn.py"]
