description: The default graph, with a fine-tuned XLM-RoBERTa beside its CRF. Needs the neural extra.
extends: default.yaml
model: ../models/accurate
base_model: ../models/default
nodes:
  transformer: {use: transformer, layers: 9, frozen: 2, epochs: 8, step_subwords: 250}
