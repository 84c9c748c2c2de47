"""What every distance has to say for itself, and how a name or a function finds its class."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import repeat
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from .. import inputs
from ..inputs.formulas import checked
from ..search.ruler import Ruler
from ..textbook.algorithm import Distance

P = TypeVar("P")  # The kind of point that a formula takes, such as a vector or a set.
Same = TypeVar("Same", bound="AnyMetric")
MetricName = str  # A key of METRICS, which any new class joins.


class Layout(NamedTuple):
    """What the first training rows settle about the columns."""

    width: int | None = None  # 0 for rows that have no columns, such as sets and words.
    names: list[object] | None = None
    orders: Sequence[tuple[int, list[object]]] = ()  # Columns whose categories have an order.


class Metric(Generic[P]):
    """A distance with the rows that it takes. It is never changed, but replaced as it learns.

    A subclass needs a `formula` and `points`. With a name, as in `class Cosine(Vectors,
    name="cosine")`, it is then a `metric` of every estimator and of the command line.
    """

    name: ClassVar[str] = "own"
    formula: ClassVar[Callable[..., float]]  # From the textbook.
    gathers: ClassVar[bool] = True  # Points are hashable, and equal points are equally far.
    learns: ClassVar[bool] = False  # A distance depends on the other training rows too.
    layout = Layout()
    offset = 0.0  # The length of what scaling subtracted from every row, if that is known.

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__()
        if name:
            cls.name = name
            METRICS[name] = cls

    @classmethod
    def of_power(cls: type[Same], p: float) -> Same:
        """The metric for an estimator's parameters, of which only Minkowski's has a use for p."""
        return cls()

    def replace(self: Same, **changes: object) -> Same:
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), **changes)
        return changed

    # Rows and points

    def points(self, X: object) -> list[P]:
        """Check rows against the layout, and copy them into the form that the formula takes."""
        raise NotImplementedError

    def write(self, point: P) -> object:
        """A row that `points` reads as this point."""
        return point

    def packer(self, rows: int) -> Callable[[P], object]:
        """What takes the place of `write`, to store so many rows in little room."""
        return self.write

    def read(self, X: object) -> list[P]:
        """The points of a table whose columns are those of the training rows."""
        if self.layout.names is not None:
            inputs.same_columns(X, self.layout.names)
        return self.points(X)

    def take(self, X: object) -> tuple[Metric[P], list[P]]:
        """Read training rows. Give the metric as it stands with them, and their points."""
        if self.layout.width is None:
            names = inputs.column_names(X) or self.layout.names
            named = self.replace(layout=self.layout._replace(names=names))
            metric, points = named.settle(X)
        else:
            metric = self
            points = inputs.some(self.read(X))
        return metric.learn(points), points

    def settle(self, X: object) -> tuple[Metric[P], list[P]]:
        """Read the first training rows, which fix the layout."""
        points = inputs.some(self.points(X))
        row = self.write(points[0])
        width = len(row) if isinstance(row, tuple) and self.gathers else 0
        return self.replace(layout=self.layout._replace(width=width)), points

    def learn(self, points: Sequence[P]) -> Metric[P]:
        """The metric once these points have joined the training rows."""
        return self

    def forget(self, gone: Sequence[P], kept: Collection[P]) -> Metric[P]:
        """The metric once some points have left the training rows."""
        return self

    # Measuring

    def distance(self, x: P, y: P) -> float:
        return type(self).formula(x, y)

    def ruler(self) -> Ruler:
        """How to search. By default the distance is its own estimate, and every row is measured."""
        return Ruler(self.distance)

    def magnitude(self, query: P) -> float:
        """How large, as a distance, the numbers are whose rounding may blur a distance."""
        return 0.0


AnyMetric = Metric[Any]
METRICS: dict[MetricName, type[AnyMetric]] = {}


class Own(Metric[object]):
    """The user's own function, of any objects."""

    gathers = False

    def __init__(self, function: Distance) -> None:
        self.function = function

    def points(self, X: object) -> list[object]:
        return inputs.objects(X)

    def distance(self, x: object, y: object) -> float:
        [measured] = inputs.distances([self.function(x, y)])
        return float(measured)

    def ruler(self) -> Ruler:
        def measure(query: object, points: Collection[object]) -> Iterable[float]:
            measured = list(map(self.function, repeat(query), points))
            return map(float, inputs.distances(measured))

        return Ruler(self.distance, measure, exact=True)


def metric_named(metric: MetricName | Distance, p: float = 2) -> AnyMetric:
    """The metric that the parameters name. One of knnref's own functions counts as its name."""
    inputs.power(p)
    if not callable(metric):
        return METRICS[inputs.option("metric", metric, METRICS, "a function")].of_power(p)
    named = [kind for kind in METRICS.values() if checked(kind.formula) is checked(metric)]
    return named[0].of_power(p) if named else Own(metric)
