description: Yu et al.'s CRF on words and POS, decoded by integer program under six constraints.
extends: clusters.yaml
model: ../models/paper
nodes:
  tokens: {use: khmer.word_tokenizer}
  pos: {use: khmer.pos}
  levels:
    use: gazetteer
    files: ["nerx_khmer.gazetteers:designators.tsv", "nerx_khmer.gazetteers:places.tsv"]
    action: feature
  rules: {use: rules, files: ["nerx_khmer.rules:paper.yaml"]}
  crf:
    use: crf
    scheme: bio
    c1: 0
    c2: 0.05
    templates:  # in the order of the paper's table 2
      - norm[0]|pos[0]
      - norm[0]|norm[1]
      - norm[0]|norm[-1]
      - norm[-1]|pos[0]
      - norm[0]|pos[1]
      - norm[-1]|pos[-1]
      - norm[-1]|norm[-2]
      - norm[-2]|pos[-2]
      - norm[1]|norm[2]
      - norm[-1]|norm[1]
      - norm[1]|pos[0]
      - pos[-2]|pos[-1]
      - pos[-2]|pos[0]
      - pos[-1]|pos[0]
      - pos[-1]|pos[1]
      - pos[0]|pos[1]
      - pos[0]|pos[2]
      - pos[1]|pos[2]
  spans: {method: ilp}
