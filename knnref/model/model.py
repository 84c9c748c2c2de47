"""Opens a `TableModel` that release 2.0 pickled. Nothing else imports this module.

Such a pickle has no version. It is a dump of that release's objects, and it starts by naming this
module. Only its examples, settings and axes are read, and the model is built again from them.
"""

from __future__ import annotations

from typing import Any

from . import table_model
from .stored import stored_parts


class TableModel:
    def __setstate__(self, old: dict[str, Any]) -> None:
        examples = old["examples"]
        named = examples.schema._replace(id_column=examples.schema.name_column)
        stored = stored_parts(examples._replace(schema=named), old["settings"], old["space"].axes)
        del stored["trend"]  # Which marks it as the content of version 1.
        stored.update(notes=old["notes"], typed=old["typed"])
        self.__class__ = table_model.TableModel  # type: ignore[assignment]
        self.__setstate__({"version": 1, "model": stored})
