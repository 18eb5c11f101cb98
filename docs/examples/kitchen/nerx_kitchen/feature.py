from nerx.plugin import Value, Word, WordFeature


class Numeral(WordFeature):
    """The kind of number that a word is. None is for a word that is no number."""

    def value(self, word: Word) -> Value:
        if not word.norm[0].isdigit():
            return None
        return "whole" if word.norm.isdigit() else "fraction"
