description: The 14 classes, with citations and values, and no chains.
extends: nerx
model: ../models/default
nodes:
  tokens: {use: tokenizer, split_digits: true}
  sentences:
    use: sentences
    abbreviations: [e.g., i.e., ft., lb., lbs., oz., sq., cu., "no.", nos., sec., secs., fig., div., vol., stat., inc., corp., co., approx., max., min., p.s.i., p.s.i.g., vs., jan., feb., mar., apr., aug., sept., oct., nov., dec.]
  nouns:
    use: osha.nouns
    files: ["nerx_osha.gazetteers:nouns.tsv", "nerx_osha.gazetteers:terms.tsv"]
    action: feature
  lists:
    use: gazetteer
    files: ["nerx_osha.gazetteers:attributes.tsv", "nerx_osha.gazetteers:units.tsv"]
    action: feature
  rules:
    use: rules
    files: ["nerx_osha.rules:references.yaml", "nerx_osha.rules:quantities.yaml"]

  singular: {use: osha.singular}
  usual: {use: osha.listed, aspect: usual}
  senses: {use: osha.listed, aspect: all}
  usage: {use: osha.listed, aspect: use}
  group: {use: lookup, file: ../models/words.tsv.gz, field: 1, missing: none}
  subgroup: {use: lookup, file: ../models/words.tsv.gz, field: 2, missing: none}
  likely: {use: lookup, file: ../models/words.tsv.gz, field: 3, missing: none}
  tag: {use: column_tagger, folder: ../models/tags}
  governor: {use: osha.governor}
  fixed: {use: longest, kinds: "REF,DAT,QUA,UNI,STANDARD,MARKER,NUMBER,IDIOM,ATT"}
  term: {use: longest, kinds: "PER,EQU,HAZ,FAC,LOC,OPE,MAT,PRO,ENT"}

  crf:
    use: osha.crf
    apart: [ATT, QUA, UNI, REF, DAT]
    c1: 0.03
    c2: 0.3
    iterations: 80
    templates:
      - norm[-2..2]
      - singular
      - shape[-1..1]
      - suffix:2
      - suffix:3[-1..1]
      - usage[-2..2]
      - group[-1..1]
      - subgroup
      - usual
      - space|space[1]
      - norm|space|space[1]
      - norm[-1..0]|norm[0..1]
      - usage[-1..0]|usage[0..1]
      - norm[-1]|usage
      - usage|norm[1]
      - norm[-1]|suffix:3
      - suffix:3|norm[1]
      - fixed[-1..1]
      - fixed[-1]|usage
      - term
      - tag[-2..2]
      - tag[-2..1]|tag[-1..2]
      - tag[-2..0]|tag[-1..1]|tag[0..2]
      - norm|tag[-1..1]
      - norm[-1]|tag
      - tag|norm[1]
      - tag|usage
      - tag|space|space[1]
      - tag|norm[1]|tag[2]
      - norm[-2]|tag[-1]|tag
      - tag|norm[1]|tag[2]|tag[3]
      - tag[-1]|norm|tag[1]
      - norm[-1]|tag|tag[1]
      - tag[-1]|tag|norm[1]
    head_templates:
      - norm[-2..2]
      - singular
      - usual[-2..2]
      - senses
      - likely
      - group[-1..0]
      - subgroup
      - suffix:3
      - shape
      - term
      - governor
      - singular[-1]|singular
      - singular|norm[1]
      - senses|norm[-1]
      - senses|usual[-1]
      - senses|governor
      - senses|norm[1]
      - norm[-1]|usual[-2]
      - norm[1]|usual[2]
      - norm[1]|usual[3]

  citations: {use: osha.citations}
  values: {use: osha.values}
