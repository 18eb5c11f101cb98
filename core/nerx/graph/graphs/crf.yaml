description: A CRF with features that suit any script, ready for `nerx train`.
extends: nerx
nodes:
  crf:
    use: crf
    templates:
      - norm[-2..2]
      - text
      - shape[-2..2]
      - prefix:1
      - prefix:2
      - prefix:3[-1..1]
      - prefix:4
      - suffix:1
      - suffix:2[-1..1]
      - suffix:3[-1..1]
      - suffix:4
      - real_space[0..1]
      - first|shape
      - norm[-1..0]|norm[0..1]
      - shape[-1..0]|shape[0..1]
      - shape[-1]|shape|shape[1]
      - norm[-1]|shape
      - shape|norm[1]
      - word_class:coarse[-1..1]
      - word_class:medium[-1..1]
      - word_class:fine
      - word_class:medium-name
      - casing[-1..1]
      - casing|shape|first
      - longest[-1..1]
      - longest|shape
