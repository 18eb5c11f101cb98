"""Entities, coreference and canonical names in OSHA's safety regulations."""

from pathlib import Path

from nerx.plugin import Parts, Reader, graphs_in, hookimpl
from nerx_osha import features
from nerx_osha.cfr_xml import read_xml
from nerx_osha.headed import HeadedCrf
from nerx_osha.structure import Citations
from nerx_osha.values import Values

NERX_API = 1


@hookimpl
def nerx_matchers() -> Parts:
    return {"nouns": features.Nouns}


@hookimpl
def nerx_features() -> Parts:
    return {
        "singular": features.Singular,
        "listed": features.Listed,
    }


@hookimpl
def nerx_backends() -> Parts:
    return {"crf": HeadedCrf}


@hookimpl
def nerx_nodes() -> Parts:
    return {"citations": Citations, "values": Values, "english": "nerx_osha.language:English"}


@hookimpl
def nerx_graphs() -> dict[str, Path]:
    return graphs_in(Path(__file__).with_name("graphs"))


@hookimpl
def nerx_readers() -> dict[str, Reader]:
    return {".xml": read_xml}
