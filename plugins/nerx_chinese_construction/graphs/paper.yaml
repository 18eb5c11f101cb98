description: The model of Zhang et al. (2023), on the words of their ensemble. Raw text needs the thulac extra.
extends: nerx
encodings: [gb18030]
word_separator: ""
bare_label: PART
model: ../models/paper
nodes:
  jieba:
    use: chinese-construction.jieba
    dictionary: nerx_chinese_construction.gazetteers:*.tsv
  thulac:
    use: chinese-construction.thulac
    dictionary: nerx_chinese_construction.gazetteers:*.tsv
  learned: {use: chinese-construction.learned}  # in the place of LTP
  tokens:
    use: chinese-construction.ensemble
    segmenters: [jieba, thulac, learned]
    given_words: true
  words: {use: chinese-construction.normaliser}
  sentences: {use: chinese-construction.sentences}
  pos: {use: chinese-construction.pos}
  roles: {use: chinese-construction.roles}
  crf:
    use: crf
    scheme: bio
    c1: 0.1
    c2: 0.1
    iterations: 600
    templates:
      - pos
      - kernel
      - modifier
      - left_indicator
      - right_indicator
      - s_kernel_suffix
      - d_kernel_suffix
      - s_modifier_suffix
      - d_modifier_suffix
