description: People, places and organisations, by a CRF on character clusters with gazetteers.
extends: clusters.yaml
model: ../models/default
nodes:
  lists:
    use: gazetteer
    files: ["nerx_khmer.gazetteers:*.tsv"]
    action: feature
  segmenter: {use: khmer.segmenter, vocabulary: ../models/vocabulary.tsv}
  phrases: {use: khmer.phrases}
  titles:
    use: khmer.title
    kinds: [LOC_TITLE, LANDMARK_TITLE, ORG_TITLE, FIRM_TITLE, PER_TITLE, ROLE]
  units:
    use: khmer.units
    kinds: [LOC_TITLE, LANDMARK_TITLE, ORG_TITLE, FIRM_TITLE, PER_TITLE, ROLE,
            LOC, COUNTRY, REGION, CITY, PROVINCE, DISTRICT, COMMUNE, ORG, ORG_TOPIC, PER]
  rules: {use: rules, files: ["nerx_khmer.rules:default.yaml"]}
  place: {use: longest, kinds: "LOC,COUNTRY,REGION,CITY,PROVINCE,DISTRICT,COMMUNE"}
  known: {use: longest, kinds: "ORG,ORG_TOPIC,PER"}
  name_part: {use: longest, kinds: "FAMILY_NAME,GIVEN_NAME,FOREIGN_NAME,LATIN_GIVEN"}
  crf:
    use: crf
    algorithm: adagrad
    epochs: 12
    rate: 0.07
    dropout: 0.2
    templates:
      - norm[-2..2]
      - shape[-1..1]
      - prefix:1
      - prefix:3
      - suffix:2
      - suffix:3
      - norm[-1..0]|norm[0..1]
      - shape[-1]|space|shape|space[1]|shape[1]
      - norm|space|space[1]
      - longest
      - place
      - known
      - name_part|space|space[1]
      - in:LATIN_FAMILY
      - word|word.place
      - word.before|word.place
      - word.after|word.place
      - word.narrow_class|word.place
      - phrase.length|phrase.place|shape
      - phrase.length_before|phrase.length|phrase.length_after
      - phrase.word_before|shape
      - phrase.word_after|shape
      - title|phrase.place|phrase.length
      - title|word.frequency
      - title.word|shape
      - unit|unit.place|unit.spaces|unit.size
      - unit|unit.place|unit.before
      - unit|unit.place|unit.after
      - unit|unit.place|unit.word_before
      - unit|unit.place|unit.word_after
  final_vowel: {use: khmer.final_vowel}
