description: The networks of Wang and El-Gohary, with no gazetteer or rule. Needs the neural extra.
extends: default.yaml
model: ../models/paper
nodes:
  nouns:
  lists:
  rules:
  crf:
  # The CRF's features
  usual:
  senses:
  usage:
  group:
  subgroup:
  likely:
  fixed:
  term:

  vectors: {use: vectors, file: ../models/paper/files/vectors/vectors.npz}
  bilstm: {use: bilstm, vectors: vectors}
  language: {column: null, vectors: null}
  chains: {use: span_ranking, vectors: vectors, transfer: two-stage}
  identifiers:
    use: learnt_identifiers
    terms: ["nerx_osha.gazetteers:glossary.tsv"]
    vague: [ENT]
