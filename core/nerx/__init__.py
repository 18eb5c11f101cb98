"""Named-entity recognition that joins rules and learning.

This module is for those who tag and train. Plugins are written against `nerx.plugin`.
"""

from nerx.base.errors import NerxError
from nerx.evaluation.scores import Evaluation, evaluate
from nerx.formats.corpora import read_corpus
from nerx.graph.host import Host
from nerx.graph.loading import Recipe, load, recipe
from nerx.graph.storage import save_model
from nerx.graph.tagger import Tagger
from nerx.text.document import Doc, Span, Token

__version__ = "0.1.0"
__all__ = [
    "Doc",
    "Evaluation",
    "Host",
    "NerxError",
    "Recipe",
    "Span",
    "Tagger",
    "Token",
    "evaluate",
    "load",
    "read_corpus",
    "recipe",
    "save_model",
]
