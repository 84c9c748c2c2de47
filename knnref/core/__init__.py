"""The rows, who votes, and what they decide. Follow one prediction from `Knn.predict`.

knn         one straight line: read the rows, search, seat the voters, decide
memory      the rows, with their labels and weights, as they come and go
ranking     the rows nearest to a query, with `pools` for many identical ones
voters      who has one of the k places, and how much say
classify    the voters decide on a class
average     the voters decide on a number
sweeps      many ks and weightings from one search
folds       which rows are held out, with `copies` for those that were entered twice
scores      how good some predictions are
intervals   a range around that number
parallel    spreads a batch of queries over processes
"""

from .average import AGGREGATES, Aggregate, Mean, Median
from .classify import Classify, ClassWeight
from .knn import Decider, Knn
from .memory import Memory, Snapshot
from .ranking import TIES, Ranking, Ties
from .sweeps import Sweep, sweep
from .voters import WEIGHTINGS, Voters, Weighting, Weights, weighting_named

__all__ = [
    "AGGREGATES", "TIES", "WEIGHTINGS", "Aggregate", "ClassWeight", "Classify", "Decider", "Knn",
    "Mean", "Median", "Memory", "Ranking", "Snapshot", "Sweep", "Ties", "Voters", "Weighting",
    "Weights", "sweep", "weighting_named",
]  # fmt: skip
