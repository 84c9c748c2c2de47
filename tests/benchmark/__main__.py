"""Print the tables of docs/performance.md. Run it as `python -m tests.benchmark`."""

import argparse
import os
import platform
from pathlib import Path

# Before NumPy loads: one thread, and the BLAS kernel of its own choosing.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

from tests.benchmark import (
    accuracy,
    auto,
    deploy,
    features,
    jobs,
    learning,
    messages,
    queries,
    streams,
    wide,
)

NEED_DATA = {
    "images": wide.images,
    "digits": wide.digits,
    "embeddings": wide.embeddings,
    "texts": wide.texts,
    "messages": messages.run,
    "strings": wide.strings,
    "learning": learning.run,
}
SECTIONS = {
    "queries": queries.run,
    **NEED_DATA,
    "streams": streams.run,
    "jobs": jobs.run,
    "growth": jobs.growth,
    "auto": auto.run,
    "engines": auto.engines,
    "features": features.run,
    "deploy": deploy.run,
    "accuracy": accuracy.run,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default, all")
parser.add_argument("--data", metavar="FOLDER", type=Path, help="see docs/performance.md")
parser.add_argument("--letters", metavar="FILE", help="UCI's letter-recognition.data")
parser.add_argument("--titanic", metavar="FILE", help="Kaggle's Titanic training set")
parser.add_argument(
    "--only", default="", metavar="TEXT", help="the workloads with this in the name"
)
options = parser.parse_args()
print(platform.python_implementation(), platform.python_version(), "on", platform.machine())
for section in options.sections or SECTIONS:
    if section in NEED_DATA and not options.data:
        print(f"\nLeft out {section}, which needs --data.")
    else:
        SECTIONS[section](options)
