"""What the caller may decide, what a model settles on, and how the caller hears of it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, NamedTuple, Optional, Union

from ..core import WEIGHTINGS, ClassWeight
from ..tables.table import listing
from .axes import SCALES


class Flag(NamedTuple):
    """How the command line offers an option."""

    takes: Union[str, Collection[str], None]  # A name for its value, its choices, or no value.
    help: str


# Of free text beside other columns, where no target can say. The nearest differ by hundredths.
PLAIN_TEXT_WEIGHT = 64.0

Columns = Sequence[str]  # Names, or ranges of positions such as "2-69".


class Options(NamedTuple):
    """The keywords of `learn`, which are the flags too. What is left out follows from the data."""

    k: Annotated[
        Optional[int], Flag("K", "how many vote, in a plain kNN (default: choose all settings)")
    ] = None
    metric: Annotated[Optional[str], Flag("METRIC", "the distance")] = None
    weights: Annotated[Optional[str], Flag(WEIGHTINGS, "a vote weighs 1, 1/d or 1/d^2")] = None
    scale: Annotated[Optional[str], Flag(SCALES, "how numbers are brought to one scale")] = None
    task: Annotated[
        Optional[str], Flag(("classes", "regression"), "default: as the target suggests")
    ] = None
    features: Annotated[
        Columns, Flag("COLUMNS", "use only these: names such as a,b or positions such as 2-9")
    ] = ()
    ignore: Annotated[Columns, Flag("COLUMNS", "leave these columns out")] = ()
    categorical: Annotated[Columns, Flag("COLUMNS", "read these columns as categories")] = ()
    seed: Annotated[int, Flag("SEED", "decides which rows are held out (default: 0)")] = 0
    jobs: Annotated[Optional[int], Flag("N", "use N processes")] = None
    numeric: Annotated[Columns, Flag("COLUMNS", "read these columns as numbers")] = ()
    column_weights: Annotated[
        Union[Mapping[str, float], str, None], Flag("WEIGHTS", "equal, or such as age=2,sex=0.5")
    ] = None
    class_weight: Annotated[ClassWeight, Flag("WEIGHTS", "balanced, or such as yes=5")] = None
    keep_copies: Annotated[bool, Flag(None, "hold identical rows out one by one")] = False
    select: Annotated[bool, Flag(None, "choose features, one at a time")] = False
    text: Annotated[Columns, Flag("COLUMNS", "compare these columns as free text")] = ()
    id: Annotated[Optional[str], Flag("COLUMN", "store this column as each row's name")] = None
    group: Annotated[
        Optional[str], Flag("COLUMN", "hold out rows that share a value together; or none")
    ] = None
    time: Annotated[Optional[str], Flag("COLUMN", "predict rows from earlier ones alone")] = None
    trend: Annotated[bool, Flag(None, "let no trend adjust the neighbours or the distance")] = True


FLAGS: dict[str, Flag] = {
    name: kind.__metadata__[0] for name, kind in Options.__annotations__.items()
}


def flag_name(option: str) -> str:
    """Such as --class-weight. An option that is on by default has a flag that turns it off."""
    if option == "k":
        return "-k"
    return ("--no-" if getattr(DEFAULTS, option) is True else "--") + option.replace("_", "-")


class Settings(NamedTuple):
    """All that was given or chosen."""

    k: int
    metric: str
    weights: str
    scale: str
    column_weights: dict[str, float]  # Each multiplies its column's differences, after scaling.
    class_weight: ClassWeight
    trend_weight: float = 0.0  # Of the trend, as one more column of the distance.
    adjustment: float = 0.0  # The share of the trend by which a neighbour's value is adjusted.


def ranked(column_weights: Mapping[str, float]) -> dict[str, float]:
    """The same weights, with the column that counts most first."""
    return dict(sorted(column_weights.items(), key=lambda pair: (-pair[1], pair[0])))


def what_counts(column_weights: Mapping[str, float]) -> str:
    """A line on the columns that count most, or nothing if all count alike."""
    weights = [f"{name} {weight:g}" for name, weight in ranked(column_weights).items()]
    return f"column weights: {listing(weights)}" if len(set(column_weights.values())) > 1 else ""


class Listener:
    """Hears of decisions and of progress, and ignores them. Override what you want to show."""

    def note(self, text: str) -> None:
        """Something was decided. The text ends with the flag that decides otherwise."""

    def stage(self, name: str) -> None:
        """Work has begun that may take long, such as "choosing settings"."""

    def progress(self, done: int, total: int) -> None:
        """That work has advanced. `total` is 0 if it is not known."""


DEFAULTS = Options()
SILENT = Listener()
