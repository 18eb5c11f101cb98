description: People, places, organisations, dates, times, money and percentages, by a CRF with gazetteers.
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
  rules: {use: rules, files: ["nerx_persian.rules:signs.yaml"]}
  vocabulary: {use: persian.vocabulary, table: ../models/words.npz}
  numeral: {use: persian.numeral}
  named: {use: longest, kinds: "PER,LOC,ORG"}
  name_part: {use: longest, kinds: "GIVEN_NAME,SURNAME,NAME_PREFIX,NAME_SUFFIX"}
  title: {use: longest, kinds: "LOC_TITLE,ORG_TITLE,PER_TITLE,PER_ROLE,DIRECTION,SPEECH_VERB,BLESSING"}
  crf:
    use: crf
    algorithm: adagrad
    rate: 0.05
    epochs: 10
    miss_cost: 0.7
    min_count: 2
    templates:
      # Of one word's spelling, and so nearly free in tagging
      - norm[-2..2]
      - shape[-1..1]
      - prefix:2
      - prefix:3
      - prefix:4
      - suffix:1
      - suffix:2[-1..1]
      - suffix:3
      - suffix:4
      - numeral[-2..2]
      - word.pos[-2..2]
      - word.frequency[-1..1]
      - word.capital[-2..2]
      - word.known
      - word.class64[-2..2]
      - word.class256[-2..2]
      - word.class512[-1..1]
      - word.class1024[-1..1]
      - word.like_person[-1..1]
      - word.like_place[-1..1]
      - word.like_body[-1..1]
      - word.like_role[-2..0]
      - word.like_place_title[-2..0]
      - word.like_body_title[-2..0]
      # Of its surroundings
      - norm[-1..0]|norm[0..1]
      - longest[-2..2]
      - longest[-1..0]|longest[0..1]
      - named
      - name_part[-1]|name_part|name_part[1]
      - title[-1]|word.capital
      - word.capital[-1]|word.capital|word.capital[1]
      - norm[-1]|word.capital
      - word.capital|norm[1]
  agreement: {use: persian.agreement}
