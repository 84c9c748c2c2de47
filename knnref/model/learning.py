"""From records to a model: read them, choose the settings, and keep the rows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .. import inputs
from ..core import WEIGHTINGS, ClassWeight
from ..errors import InputError
from ..tables import Dialect, Features, as_table
from ..tables.advice import advises_keywords, as_keywords
from ..tables.cells import category, fold
from ..tables.table import listing, one_or_more, quote, suggest
from .axes import SCALES
from .cautions import note_wild_targets
from .examples import Examples, prepare
from .options import DEFAULTS, PLAIN_TEXT_WEIGHT, SILENT, Listener, Options, Settings, what_counts
from .spaces import space_for
from .table_knn import TableKnn
from .table_model import TableModel, typed_classes

_DECIMALS = {None: None, "point": ".", "comma": ",", ".": ".", ",": ","}
_TEXT_NOTES = {  # By what became of a column of free text.
    "words": "compared as text, so a saved model stores it: {} (--categorical, --ignore)",
    "text": "read as categories, which did better than text: {} (--text)",
    None: "left out {} as text that did not clearly help (--text)",
}


@advises_keywords
def learn(
    records: object,
    target: str | None = None,
    *,
    missing: Sequence[str] = (),
    decimal: str | None = None,
    dates: str | None = None,
    keep_case: bool = False,
    **options: Any,
) -> TableModel:
    """A model that predicts the column `target`, from dicts, a DataFrame or a `Table`.

    With no target, it only finds the rows that are most like a record.

    `options` are the fields of `Options`. Whatever is not given is chosen, but with
    a `k` the model is a plain kNN: Euclidean distance, standard scaling and equal votes.

    >>> sales = [{"size": n, "street": "AB"[n % 2], "sold": n > 5} for n in range(12)]
    >>> learn(sales, "sold").predict([{"size": 10.5, "street": "A"}])
    [True]
    """
    # 1. Read the table: which columns count, and what their cells mean.
    records = list(records) if isinstance(records, Iterator) else records
    table = as_table(records, _dialect(missing, decimal, dates, keep_case))
    given = _options(options)
    notes = _Notes()
    examples = prepare(table, None if target is None else str(target), given, notes)
    # 2. Choose the settings, and keep the rows.
    knn = fit(examples, given, notes)
    # 3. Answer in the caller's own values.
    return TableModel(knn, notes.texts, typed_classes(records, examples.target, set(knn.classes)))


def fit(examples: Examples, options: Options = DEFAULTS, listener: Listener = SILENT) -> TableKnn:
    """A kNN of the examples, with a choice for each setting that the options leave open."""
    settings = given_settings(examples, options)
    _require_rows(examples, settings.k)
    is_open = bool(examples.target) and options.k is None
    offered = examples.features
    if examples.regression:
        note_wild_targets(examples, listener)
    if (is_open or options.select) and len(examples.labels) > 1:
        from .choosing import choose

        listener.stage("choosing settings")
        examples, settings = choose(examples, settings, options, listener)
    listener.stage("scaling the rows")
    knn = TableKnn(examples, settings)
    _note_texts(offered, examples.features, listener)
    _note_distance(knn, listener)
    if is_open:
        listener.note(
            f"k = {settings.k} and {settings.weights} weights, chosen on held-out rows "
            "(-k, --weights)"
        )
    return knn


def _options(keywords: dict[str, Any]) -> Options:
    for name in keywords:
        if name not in Options._fields:
            raise TypeError(f"learn() has no keyword {name!r}; {suggest(name, Options._fields)}")
    return Options(**keywords)


def _dialect(
    missing: Sequence[str], decimal: str | None, dates: str | None, keep_case: bool
) -> Dialect:
    return Dialect(
        decimal=_DECIMALS[inputs.option("decimal", decimal, _DECIMALS)],
        dates=inputs.option("dates", dates, (None, "dmy", "mdy")),
        keep_case=keep_case,
        missing=tuple(map(str, one_or_more(missing))),
    )


def _require_rows(examples: Examples, k: int) -> None:
    source = examples.features.table.source
    rows = len(examples.labels)
    if not rows:
        raise InputError(f"{source}: there is no row to learn from")
    if k > rows:
        raise InputError(f"{source}: k is {k}, but only {rows} rows have a target; lower -k")


def given_settings(examples: Examples, options: Options) -> Settings:
    """The options, checked, with a plain kNN's settings for those that are open."""
    features = examples.features
    words = [column.name for column in features.columns if column.kind == "words"]
    metric = options.metric or _plain_metric(examples)
    space = space_for(metric, features.columns)
    if words and not space.reads_words:
        raise InputError(
            f"{features.table.source}: {quote(words[0])} is free text, which {metric} distance "
            "cannot compare; drop --metric, or name the column in --ignore or --categorical"
        )
    if not space.scaled and options.column_weights not in (None, "equal"):
        raise InputError(f"{metric} distance counts all columns alike; drop --column-weights")
    scale = inputs.option("scale", options.scale or ("blend" if words else "standard"), SCALES)
    return Settings(
        k=1 if options.k is None else inputs.whole_number("k", options.k),
        metric=metric,
        weights=inputs.option("weights", options.weights or "uniform", WEIGHTINGS),
        scale=scale if space.scaled and len(words) < len(features.columns) else "none",
        column_weights=_column_weights(features, options.column_weights, space.scaled),
        class_weight=_class_weight(examples, options.class_weight),
    )


def _plain_metric(examples: Examples) -> str:
    columns = examples.features.columns
    texts = [column.kind == "words" for column in columns]
    if any(texts):
        return "cosine" if len(texts) == 1 else "manhattan"
    are_ticks = not examples.target and all({0, 1, None}.issuperset(c.values) for c in columns)
    return "jaccard" if are_ticks else "euclidean"


def _note_texts(offered: Features, kept: Features, listener: Listener) -> None:
    kinds = {column.name: column.kind for column in kept.columns}
    texts = [column.name for column in offered.columns if column.kind == "words"]
    for kind, message in _TEXT_NOTES.items():
        if found := [quote(name) for name in texts if kinds.get(name) == kind]:
            listener.note(message.format(listing(found)))


def _note_distance(knn: TableKnn, listener: Listener) -> None:
    settings = knn.settings
    scaling = "" if settings.scale == "none" else f", {settings.scale} scaling"
    listener.note(f"{settings.metric} distance{scaling} (--metric, --scale)")
    if counts := what_counts(settings.column_weights):
        listener.note(f"{counts} (--column-weights)")
    uses = {"adjusts each neighbour's value": settings.adjustment}
    uses["is one more column of the distance"] = settings.trend_weight
    if knn.trend.terms:
        listener.note(f"a trend {' and '.join(filter(uses.get, uses))} (--no-trend)")
    columns = knn.examples.features.columns
    gaps = sum([column.values.count(None) for column in columns if not column.holds_text])
    if gaps and knn.space.fills_gaps:
        listener.note(f"gaps among numbers, filled with the median: {gaps:,} (--metric gower)")


def _column_weights(
    features: Features, given: Mapping[str, float] | str | None, is_weighed: bool
) -> dict[str, float]:
    weights = dict.fromkeys(features.names, 1.0)
    texts = [column.name for column in features.columns if column.kind == "words"]
    if given is None and is_weighed and len(texts) < len(weights):
        weights.update(dict.fromkeys(texts, PLAIN_TEXT_WEIGHT))
    if not isinstance(given, Mapping):
        inputs.option("column_weights", given, (None, "equal"), "a dict")
        return weights
    for key, weight in given.items():
        name = features.table.names[features.table.index(str(key))]
        if name not in weights:
            raise InputError(
                f"{quote(name)} has a weight, but is not a feature; see --features and --text"
            )
        weights[name] = float(inputs.weight(f"the weight of {quote(name)}", weight))
    return weights


def _class_weight(examples: Examples, given: ClassWeight) -> ClassWeight:
    """The class weights, under the labels as the table spells them."""
    labels = examples.schema.labels
    if labels is None and given is not None:
        raise InputError(
            f"{quote(examples.target)} is a quantity, so it has no classes to weigh; "
            "drop --class-weight, or pass --task classes"
        )
    if labels is None or not isinstance(given, Mapping):
        return given
    weights = {}
    for name, weight in given.items():
        label = labels.get(category(fold(str(name), examples.schema.dialect.keep_case)))
        if label is None:
            remedy = suggest(str(name), labels.values())
            raise InputError(f"there is no class {quote(str(name))} to weigh; {remedy}")
        weights[label] = inputs.weight(f"the class_weight of {quote(label)}", weight)
    weights = {label: weights.get(label, 1.0) for label in sorted(labels.values())}
    if not any(map(weights.get, examples.labels)):
        raise InputError("every class has weight 0, so no row can vote; raise one")
    return weights


class _Notes(Listener):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def note(self, text: str) -> None:
        self.texts.append(as_keywords(text))
