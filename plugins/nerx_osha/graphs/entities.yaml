description: The 14 classes, with citations and values, and no chains.
extends: nerx
model: ../models/default
nodes:
  tokens: {use: tokenizer, split_digits: true}
  sentences:
    use: sentences
    abbreviations: [e.g., i.e., ft., lb., lbs., oz., sq., cu., "no.", nos., sec., secs., fig., div., vol., stat., inc., corp., co., approx., max., min., p.s.i., p.s.i.g., vs., mr., mrs., ms., dr., st., jan., feb., mar., apr., aug., sept., oct., nov., dec.]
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
    files: ["nerx_osha.rules:references.yaml", "nerx_osha.rules:quantities.yaml", "nerx_osha.rules:pronouns.yaml"]

  singular: {use: osha.singular}
  usual: {use: osha.listed, aspect: usual}
  senses: {use: osha.listed, aspect: all}
  usage: {use: osha.listed, aspect: use}
  group: {use: lookup, file: ../models/words.tsv.gz, field: 1, missing: none}
  subgroup: {use: lookup, file: ../models/words.tsv.gz, field: 2, missing: none}
  likely: {use: lookup, file: ../models/words.tsv.gz, field: 3, missing: none}
  fixed: {use: longest, kinds: "REF,DAT,QUA,UNI,MARKER,NUMBER,IDIOM,ATT"}
  term: {use: longest, kinds: "PER,EQU,HAZ,FAC,LOC,OPE,MAT,PRO,ENT"}

  crf:
    use: osha.crf
    apart: [ATT]
    algorithm: adagrad
    epochs: 25
    dropout: 0.2
    templates:
      - norm[-2..2]
      - shape[-1..1]
      - suffix:3[-1..1]
      - usage[-2..2]
      - group[-2..2]
      - subgroup[-1..1]
      - usual
      - norm|space|space[1]
      - norm[-1..0]|norm[0..1]
      - usage[-1..0]|usage[0..1]
      - fixed[-1..1]
      - term
      - norm[-1]|usage
      - usage|norm[1]
      - norm[-1]|suffix:3
      - suffix:3|norm[1]
      - usage[-1]|usage|usage[1]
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
      - fixed
      - singular[-1]|singular
      - senses|norm[-1]
      - senses|usual[-1]
      - senses|norm[1]

  citations: {use: osha.citations}
  values: {use: osha.values}
