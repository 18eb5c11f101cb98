description: Building parts from raw text, by a CRF on characters that the dictionary informs.
extends: nerx
encodings: [gb18030]
word_separator: ""
bare_label: PART
model: ../models/default
nodes:
  # Zone and floor codes touch, as in Q2-3B2层, and a comma between digits parts two clauses.
  tokens: {split_digits: true, inside_numbers: "."}
  words: {use: chinese-construction.normaliser}
  sentences: {use: chinese-construction.sentences}
  lists:
    use: gazetteer
    action: feature
    files: nerx_chinese_construction.gazetteers:*.tsv
  codes:
    use: rules
    files: nerx_chinese_construction.rules:codes.yaml
  annotation:
    use: rules
    files: nerx_chinese_construction.rules:annotation.yaml
  skeleton: {use: chinese-construction.skeleton}
  listed:
    use: chinese-construction.dictionary
    groups:
      grammar: [FUNCTION]
      place: [LOCATION, POSITION, LOCATION_SUFFIX]
      thing: [COMPONENT, MATERIAL, EQUIPMENT, COMPONENT_SUFFIX, MATERIAL_SUFFIX]
      modifier: [MODIFIER]
      technique: [TECHNIQUE]
      other: [DEFECT, PROPERTY, ACTION, DOCUMENT, PARTY, ORGANISATION, REGULATION, BODY_PART, INJURY]
  crf:
    use: crf
    c1: 0
    c2: 0.3
    all_states: true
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
  elements:
    use: chinese-construction.elements
    label: PART
    location: [LOCATION, POSITION, LOCATION_SUFFIX, LOCALISER]
    component: [COMPONENT, EQUIPMENT, COMPONENT_SUFFIX, EQUIPMENT_SUFFIX]
    material: [MATERIAL, MATERIAL_SUFFIX]
    untyped: [MODIFIER, TECHNIQUE]
    suffixes: [LOCATION_SUFFIX, LOCALISER, COMPONENT_SUFFIX, EQUIPMENT_SUFFIX, MATERIAL_SUFFIX]
