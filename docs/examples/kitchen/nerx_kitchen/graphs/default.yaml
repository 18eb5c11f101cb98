description: Units from a list, amounts from a rule, and foods from a model.
extends: nerx
nodes:
  tokens: {use: kitchen.tokenizer}
  lists: {use: gazetteer, files: ../gazetteers/*.tsv}
  rules: {use: rules, files: ../rules/*.yaml}
  tally: {use: kitchen.tally, columns: [norm, "suffix:2", kitchen.numeral, longest], optional: true}
