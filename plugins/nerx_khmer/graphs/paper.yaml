description: Yu et al.'s CRF on words and POS, decoded by integer program under six constraints.
extends: clusters.yaml
model: ../models/paper
nodes:
  tokens: {use: khmer.word_tokenizer}
  pos: {use: khmer.pos, lexicon: "nerx_khmer.gazetteers:paper/parts_of_speech.tsv"}
  levels:
    use: gazetteer
    files:
      - nerx_khmer.gazetteers:designators.tsv
      - nerx_khmer.gazetteers:places.tsv
      - nerx_khmer.gazetteers:cambodia.tsv
    action: feature
  rules: {use: rules, files: ["nerx_khmer.rules:paper.yaml"]}
  crf:
    use: crf
    scheme: bio
    c1: 0.02
    c2: 0.01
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
  final_vowel: {use: khmer.final_vowel}
