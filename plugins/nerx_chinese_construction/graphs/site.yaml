description: Building parts, and by list and rule organisations, parties, regulations, materials, equipment, dates, body parts and injuries.
extends: default.yaml
nodes:
  names:
    use: chinese-construction.whole_words
    files: nerx_chinese_construction.gazetteers:*.tsv
    labels: [ORGANISATION, PARTY, REGULATION, BODY_PART, INJURY]
  # Inside a longer part these stay its elements, so their bonus only breaks the tie with no span.
  resources:
    use: chinese-construction.whole_words
    files: nerx_chinese_construction.gazetteers:*.tsv
    labels: [MATERIAL, EQUIPMENT]
    action: bonus
    bonus: 0.01
  site:
    use: rules
    files: nerx_chinese_construction.rules:site.yaml
  elements: {relabel: [MATERIAL, EQUIPMENT]}
