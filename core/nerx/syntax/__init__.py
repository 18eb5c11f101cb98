"""Parts of speech, lemmas and dependency trees, from a corpus or from Stanza."""
