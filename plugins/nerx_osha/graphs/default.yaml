description: The 14 classes, with citations, values, chains and identifiers.
extends: entities.yaml
nodes:
  language:
    use: osha.english
    unchained: [QUA, UNI, DAT, ATT, REF]
    column: usage
    vectors: ../models/vectors.npz
    synonyms: "nerx_osha.gazetteers:synonyms.tsv"
    people: [PER]
    pronouns:
      singular: [it]
      singular possessive: [its]
      singular reflexive: [itself]
      singular person: [he, him, she]
      singular person possessive: [his, her]
      singular person reflexive: [himself, herself]
      plural: [they, them, these]
      plural possessive: [their]
      plural reflexive: [themselves, each other, one another]
      substitute: [that, one]
      plural substitute: [those, ones]
    function_words:
      the: [the, same, its, their, his, her]
      a: [a, an]
      such: [such, this, these, those, said]
      other: [other, another, additional]
      each: [each, every, all, any, "no", both, either]
      of: [of]
      preposition: [in, "on", at, for, from, by, with, within, without, to, into, onto, under, over, above, below, between, through, around, along, against, near, during, upon, behind, beyond, across]
      and: [and]
      or: [or, nor, /]
      comma: [","]
      open: [(]
      close: [)]
      verb: [shall, must, may, should, will, can, cannot, could, would, is, are, was, were, has, have, do, does, need, means]
      clause: [that, if, when, whenever, where, wherever, while, unless, until, before, after, because, provided, whether, once]
      relative: [which, who, whose]
      as: [as]
      comparison: [than, except, including]
      possessive: ["'"]
    stop_words: [of, and, or, the, a, an, adequate, sufficient, suitable, proper, appropriate, applicable, necessary, required, requisite, entire, resulting, affected, actual, particular, respective, separate, additional, potential, possible, specific]
  chains: {use: coreference, headed: [EQU]}
  identifiers:
    use: identifiers
    terms: ["nerx_osha.gazetteers:glossary.tsv"]
    vague: [ENT]
