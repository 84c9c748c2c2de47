"""The number of this release. The build reads it here, and so does `knnref --version`."""

__version__ = "3.0.0"
