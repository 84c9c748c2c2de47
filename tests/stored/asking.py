"""All that a stored model is asked, with its answers as JSON would hold them."""

import json

import knnref


def ask(model, queries):
    if isinstance(model, knnref.Preprocessor):
        answers = {"transform": model.transform(queries)}
    elif isinstance(model, knnref.TableModel):
        answers = ask_table_model(model, queries)
    else:
        answers = ask_estimator(model, queries)
    return json.loads(json.dumps(answers))


def ask_estimator(model, queries):
    answers = {"rows": model.rows_, "kneighbors": model.kneighbors(queries)}
    for method in "predict", "predict_proba":
        if hasattr(model, method):
            answers[method] = getattr(model, method)(queries)
    return answers


def ask_table_model(model, records):
    names = "k", "metric", "weights", "scale", "column_weights", "class_weight"
    answers = {
        "settings": [getattr(model.settings, name) for name in names],
        "notes": model.notes,
        "predict": model.predict(records),
        "voters": [
            [(v.name, v.values, v.distance, v.label, v.share) for v in model.explain(record).voters]
            for record in records
        ],
    }
    if model.classes:
        answers["predict_proba"] = [list(p.items()) for p in model.predict_proba(records)]
    else:
        answers["predict_interval"] = model.predict_interval(records)
    return answers
