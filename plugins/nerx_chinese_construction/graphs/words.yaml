description: The default features and word breaks, for a corpus that comes segmented.
extends: default.yaml
model: ../models/words
nodes:
  learned: {use: chinese-construction.learned}
  breaks:
    use: chinese-construction.word_breaks
    segmenters: [learned]
    given_words: true
  crf:
    templates:
      - skeleton[-2..2]
      - skeleton[-2..1]|skeleton[-1..2]
      - shape
      - shape[-1..0]|shape[0..1]
      - shape[-1]|shape|shape[1]
      - listed.word
      - listed.kind[-1..1]
      - listed.kind[-1..0]|listed.kind[0..1]
      - listed.group
      - listed.group[-1..0]|listed.group[0..1]
      - listed.group|listed.before
      - listed.group|listed.after
      - skeleton|listed.group[1]
      - listed.group[-1]|skeleton
      - breaks[-1..1]
      - breaks.place
      - breaks.place|listed.group
      - breaks.place|skeleton
