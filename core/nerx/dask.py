"""Tagging Dask collections. `options` go to `nerx.load`, which each worker calls once."""

from collections.abc import Iterable
from typing import Any

from nerx.formats.records import record_doc
from nerx.graph.workers import shared_tagger
from nerx.text.document import Doc


def tag_bag(bag: Any, plugin: str | None = None, **options: Any) -> Any:
    """From a bag of texts, or of records with a `text`, to a bag of records with `spans`."""
    return bag.map_partitions(_tag_records, {"plugin": plugin, **options})


def tag_frame(frame: Any, column: str, plugin: str | None = None, **options: Any) -> Any:
    """The data frame with a column `spans`: a list of span records for each row."""
    meta = frame._meta.assign(spans=[]).astype({"spans": object})
    return frame.map_partitions(_tag_rows, column, {"plugin": plugin, **options}, meta=meta)


def _tag_records(
    items: Iterable[str | dict[str, Any]], options: dict[str, Any]
) -> list[dict[str, Any]]:
    docs = (
        Doc(item) if isinstance(item, str) else record_doc(dict(item), "text", None)
        for item in items
    )
    return [doc.record() for doc in shared_tagger(options).pipe(docs)]


def _tag_rows(rows: Any, column: str, options: dict[str, Any]) -> Any:
    texts = rows[column].astype("string").fillna("")
    spans = [record["spans"] for record in _tag_records(texts, options)]
    return rows.assign(spans=spans).astype({"spans": object})
