"""The host's own parts, contributed through the same hooks as a plugin's."""

from pathlib import Path

from nerx.decoding import standard
from nerx.decoding.decoder import Decoder
from nerx.decoding.vote import Vote
from nerx.features import membership, spelling
from nerx.gazetteers.matcher import Gazetteer
from nerx.graph.hooks import API_VERSION, Parts, graphs_in, hookimpl
from nerx.models.crf import Crf
from nerx.models.tagging import ColumnTagger
from nerx.rules.matcher import Rules
from nerx.text.normaliser import Normaliser
from nerx.text.sentences import SentenceSplitter
from nerx.text.tokenizers import UnicodeTokenizer

NERX_API = API_VERSION


@hookimpl
def nerx_tokenizers() -> Parts:
    return {"tokenizer": UnicodeTokenizer}


@hookimpl
def nerx_matchers() -> Parts:
    return {"gazetteer": Gazetteer, "rules": Rules}


@hookimpl
def nerx_features() -> Parts:
    return {
        "text": spelling.Text,
        "norm": spelling.Norm,
        "shape": spelling.Shape,
        "prefix": spelling.Prefix,
        "suffix": spelling.Suffix,
        "length": spelling.Length,
        "lookup": spelling.Lookup,
        "space": spelling.Space,
        "first": spelling.First,
        "in": membership.Membership,
        "longest": membership.Longest,
        "word_class": "nerx.features.vocabulary:WordClass",
        "casing": "nerx.features.vocabulary:Casing",
        "real_space": "nerx.features.spacing:RealSpace",
        "column_tagger": ColumnTagger,
        "question": "nerx.features.questions:Question",
        "head": "nerx.syntax.features:Head",
        "child": "nerx.syntax.features:Child",
        "morph": "nerx.syntax.features:Morph",
    }


@hookimpl
def nerx_constraints() -> Parts:
    return {
        "no_touch": standard.NoTouch,
        "order": standard.Order,
        "split_after": standard.SplitAfter,
        "no_signs": standard.NoSigns,
        "at_most": standard.AtMost,
        "one_label": standard.OneLabel,
    }


@hookimpl
def nerx_backends() -> Parts:
    return {
        "crf": Crf,
        "transformer": "nerx.neural.transformer:Transformer",
        "bilstm": "nerx.neural.recurrent.tagger:BiLstmCnn",
    }


@hookimpl
def nerx_nodes() -> Parts:
    return {
        "normaliser": Normaliser,
        "sentences": SentenceSplitter,
        "decoder": Decoder,
        "vote": Vote,
        "stanza": "nerx.syntax.nodes:Stanza",
        "trees": "nerx.syntax.nodes:GivenTrees",
        "language": "nerx.linking.language:Language",
        "coreference": "nerx.linking.coreference:Coreference",
        "identifiers": "nerx.linking.identifiers:Identifiers",
        "vectors": "nerx.neural.recurrent.vectors:Vectors",
        "span_ranking": "nerx.neural.recurrent.coreference:SpanRanking",
        "learnt_identifiers": "nerx.neural.recurrent.identifiers:LearntIdentifiers",
    }


@hookimpl
def nerx_graphs() -> dict[str, Path]:
    return graphs_in(Path(__file__).with_name("graphs"))
