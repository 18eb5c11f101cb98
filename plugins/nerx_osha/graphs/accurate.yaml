description: The default graph, with a fine-tuned RoBERTa beside its CRF. Needs the neural extra.
extends: default.yaml
model: ../models/accurate
base_model: ../models/default
nodes:
  transformer: {use: transformer, encoder: FacebookAI/roberta-base, frozen: 2, epochs: 8}
