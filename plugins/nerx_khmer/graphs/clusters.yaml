description: Khmer character clusters, and no model. Your gazetteers and rules alone decide.
extends: nerx
word_separator: ""
nodes:
  tokens: {use: khmer.tokenizer}
  words: {use: khmer.normaliser}
  sentences: {use: khmer.sentences}
