"""All that a plugin is written against."""

from nerx.base.arrays import Array, Bools, Floats, Ints, bounds_of, ranges
from nerx.base.errors import NerxError, Origin, needs_extra
from nerx.base.files import Encodings, read_lines, read_text
from nerx.base.kernels import inner, kernel
from nerx.base.yamlfile import Section
from nerx.decoding.constraints import (
    Constraint,
    Labelling,
    Mention,
    NeighbourConstraint,
    SentenceConstraint,
    TokenConstraint,
)
from nerx.decoding.ilp import Limit
from nerx.decoding.states import Kind, States
from nerx.features.extractors import Feature, SentenceFeature, WordFeature
from nerx.features.templates import parse_templates
from nerx.gazetteers.entries import Action, Entry
from nerx.gazetteers.hits import Hits, Matcher, longest_cover
from nerx.gazetteers.matcher import Gazetteer
from nerx.gazetteers.phrases import Phrases
from nerx.gazetteers.reader import read_gazetteer
from nerx.graph.hooks import Parts, Reader, graphs_in, hookimpl
from nerx.linking.glossary import extract_terms
from nerx.linking.language import Language, Name, Scope
from nerx.linking.vectors import WordVectors
from nerx.models.backend import Backend, Evidence
from nerx.models.crfsuite import CrfSettings
from nerx.models.tagging import ColumnTagger
from nerx.models.tags import spans_from_tags, tags_from_spans
from nerx.models.training import train_weights
from nerx.models.weights import Weights
from nerx.syntax.nodes import Stanza
from nerx.syntax.training import Effort, train_parser
from nerx.syntax.treebank import Analysis, Tree, read_treebank
from nerx.text.batch import Batch, Gap
from nerx.text.characters import CharClass
from nerx.text.columns import Column, Value, hash_values
from nerx.text.document import Doc, Span, Words
from nerx.text.lexicon import OPTIONAL_BREAK, Word
from nerx.text.nodes import DocumentNode, Node, Part, Setup, Trainable, Training
from nerx.text.normaliser import Normaliser
from nerx.text.sentences import SentenceSplitter
from nerx.text.tokenizers import Tokenizer, UnicodeTokenizer, keep_given_words

__all__ = [
    "OPTIONAL_BREAK",
    "Action",
    "Analysis",
    "Array",
    "Backend",
    "Batch",
    "Bools",
    "CharClass",
    "Column",
    "ColumnTagger",
    "Constraint",
    "CrfSettings",
    "Doc",
    "DocumentNode",
    "Effort",
    "Encodings",
    "Entry",
    "Evidence",
    "Feature",
    "Floats",
    "Gap",
    "Gazetteer",
    "Hits",
    "Ints",
    "Kind",
    "Labelling",
    "Language",
    "Limit",
    "Matcher",
    "Mention",
    "Name",
    "NeighbourConstraint",
    "NerxError",
    "Node",
    "Normaliser",
    "Origin",
    "Part",
    "Parts",
    "Phrases",
    "Reader",
    "Scope",
    "Section",
    "SentenceConstraint",
    "SentenceFeature",
    "SentenceSplitter",
    "Setup",
    "Span",
    "Stanza",
    "States",
    "TokenConstraint",
    "Tokenizer",
    "Trainable",
    "Training",
    "Tree",
    "UnicodeTokenizer",
    "Value",
    "Weights",
    "Word",
    "WordFeature",
    "WordVectors",
    "Words",
    "bounds_of",
    "extract_terms",
    "graphs_in",
    "hash_values",
    "hookimpl",
    "inner",
    "keep_given_words",
    "kernel",
    "longest_cover",
    "needs_extra",
    "parse_templates",
    "ranges",
    "read_gazetteer",
    "read_lines",
    "read_text",
    "read_treebank",
    "spans_from_tags",
    "tags_from_spans",
    "train_parser",
    "train_weights",
]
