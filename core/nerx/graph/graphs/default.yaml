description: Tokens in any script, and no model. Gazetteers and rules alone decide.
encodings: [cp1252]
nodes:
  tokens: {use: tokenizer}
  words: {use: normaliser}
  sentences: {use: sentences}
  spans: {use: decoder}
