description: The paper's CRF, with its word, list, affix, hybrid and dependency features. Needs the extra syntax.
extends: nerx
encodings: [cp1256]
model: ../models/paper
nodes:
  tokens: {use: persian.tokenizer}
  words: {use: persian.normaliser}
  lists:
    use: gazetteer
    files: ["nerx_persian.gazetteers:*.tsv"]
    action: feature
  syntax: {use: persian.parser}

  # The word
  number: {use: morph, feature: Number}
  position: {use: persian.position}

  # Gazetteers
  list_loc: {use: in, kinds: LOC}
  list_per: {use: in, kinds: "PER,GIVEN_NAME,SURNAME"}
  list_org: {use: in, kinds: ORG}
  list_loc_only: {use: question, all: [list_loc], none: [list_per, list_org]}
  list_per_only: {use: question, all: [list_per], none: [list_loc, list_org]}
  list_org_only: {use: question, all: [list_org], none: [list_per, list_loc]}
  list_per_twice_before: {use: question, all: ["list_per[-2]", "list_per[-1]"]}
  list_loc_title: {use: in, kinds: LOC_TITLE}
  list_per_title: {use: in, kinds: PER_TITLE}
  list_org_title: {use: in, kinds: ORG_TITLE}

  # Affixes
  affix_loc_suffix:
    use: persian.affixed
    suffixes: [آباد, ستان, شهر, رود, کوه, دشت, دره, کلا, سرا, گرد, جرد, کند, لند, بورگ, پولیس]
    shortest_stem: 0  # the suffix may be written apart
  affix_loc_title:
    use: persian.affixed
    suffixes: [فروشی, خانه, گاه, کده, زار, سار]
    suffix_kinds: [LOC_TITLE]
  affix_per_prefix:
    use: persian.affixed
    prefixes: &prefixes [پور, ابو, ابن, بنی, میر, سید, عبد, عبدال, حاج, حاجی, شاه, ملا, آقا, شیخ, غلام]
  affix_per_suffix:
    use: persian.affixed
    suffixes: [چی, لو, پور, زاده, نژاد, نیا, فر, وند, یان, خانی, بیگی, قلی, منش, پناه, الدین, الله, اوغلو, وف, سکی]
  affix_prefix_name: {use: persian.affixed, prefixes: *prefixes, stem_kinds: &names [PER, GIVEN_NAME, SURNAME]}
  affix_name_suffix:
    use: persian.affixed
    stem_kinds: *names
    suffixes: &suffixes [ی, یی, ای, ان, یان, چی, لو, پور, زاده, نژاد, نیا, فر, وند, خانی, بیگی, قلی, منش, پناه]
  affix_prefix_name_suffix: {use: persian.affixed, prefixes: *prefixes, stem_kinds: *names, suffixes: *suffixes}
  affix_loc_name_suffix: {use: persian.affixed, stem_kinds: [LOC], suffixes: *suffixes, shortest_stem: 2}
  affix_per_title_suffix: {use: persian.affixed, stem_kinds: [PER_TITLE], suffixes: *suffixes}

  # Hybrids of gazetteers, parts of speech and Izafe
  izafe: {use: persian.izafe}
  noun: {use: question, all: ["pos=NOUN,PROPN"]}
  hybrid_loc_title_noun: {use: question, all: [list_loc_title, noun]}
  hybrid_per_title_noun_izafe: {use: question, all: [list_per_title, noun, izafe]}
  hybrid_org_title_noun_izafe: {use: question, all: [list_org_title, noun, izafe]}
  hybrid_org_title_izafe: {use: question, all: [list_org_title, izafe]}
  hybrid_loc_after_org_title: {use: question, all: [list_loc, "list_org_title[-1]"]}
  hybrid_per_after_loc_title: {use: question, all: [list_per], any: ["list_loc_title[-1]", "list_loc_title[-2]"]}

  # The dependency tree
  copula: {use: question, all: [deprel=cop]}
  dep_object: {use: question, all: [deprel=obj]}
  dep_non_verbal_element: {use: question, all: ["deprel=compound:lvc,compound:lv"]}
  dep_mosnad: {use: question, any: [deprel=xcomp, "child:copula"]}
  dep_head_loc_title: {use: question, all: ["head:list_loc_title"]}
  dep_head_per_title: {use: question, all: ["head:list_per_title"]}
  dep_child_per_title: {use: question, all: ["child:list_per_title"]}
  dep_head_direction: {use: question, all: ["head:in:DIRECTION"]}
  dep_head_per: {use: question, all: ["head:list_per"]}

  crf:
    use: crf
    scheme: bio
    iterations: 60
    c1: 0.1
    c2: 0.1
    min_count: 2
    templates:
      - norm[-2..2]
      - lemma
      - number
      - pos[-2..2]
      - position

      - list_loc
      - list_loc_only
      - list_loc_title
      - list_per[-2..0]
      - list_per_only
      - list_per_twice_before
      - list_per_title[-3..3]
      - list_org[-3..3]
      - list_org_only
      - list_org_title[-2..0]

      - affix_loc_suffix[-3..3]
      - affix_loc_title
      - affix_per_prefix
      - affix_per_suffix
      - affix_prefix_name
      - affix_name_suffix
      - affix_prefix_name_suffix
      - affix_loc_name_suffix
      - affix_per_title_suffix

      - hybrid_loc_title_noun
      - hybrid_per_title_noun_izafe[-3..3]
      - hybrid_org_title_noun_izafe[-3..3]
      - hybrid_org_title_izafe[-1..0]
      - hybrid_loc_after_org_title
      - hybrid_per_after_loc_title

      - dep_object
      - dep_non_verbal_element
      - dep_mosnad
      - dep_head_loc_title
      - dep_head_per_title
      - dep_child_per_title
      - dep_head_direction
      - dep_head_per
