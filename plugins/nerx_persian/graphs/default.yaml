description: People, places and organisations, by a CRF with gazetteers.
extends: nerx
encodings: [cp1256]
model: ../models/default
nodes:
  tokens: {use: persian.tokenizer}
  words: {use: persian.normaliser}
  lists:
    use: gazetteer
    files: ["nerx_persian.gazetteers:*.tsv"]
    action: feature
  crf:
    use: crf
    algorithm: pa
    iterations: 6
    min_count: 2
    templates:
      - norm[-2..2]
      - shape[-1..1]
      - prefix:2
      - prefix:3
      - suffix:1
      - suffix:2[-1..1]
      - suffix:3
      - norm[-1..0]|norm[0..1]
      - longest[-2..2]
      - longest[-1..0]|longest[0..1]
      - in:LOC
      - in:ORG
      - in:GIVEN_NAME[-1..0]
      - in:SURNAME
