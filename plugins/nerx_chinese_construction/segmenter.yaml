description: What the learned segmenter trains, with each word as a span.
extends: graphs/default.yaml
model: ""
nodes:
  annotation:
  elements:
  crf: {c1: 0.05, c2: 0.05, all_states: false, iterations: 60}
