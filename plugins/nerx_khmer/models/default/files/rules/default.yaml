# The default profile's constraints. Two spans touch if neither a token nor a space parts them.
# The paper's order of places is left out: it gains nothing here, and slows decoding.
constraints:
  # The training data never has these pairs touch.
  - {name: per_per_apart, use: no_touch, labels: [PER, PER], optional: true}
  - {name: per_org_apart, use: no_touch, labels: [PER, ORG], optional: true}
  # These do touch now and then.
  - {name: per_loc_apart, use: no_touch, labels: [PER, LOC], penalty: 2, optional: true}
  - {name: org_org_apart, use: no_touch, labels: [ORG, ORG], penalty: 2, optional: true}
  - {name: loc_org_apart, use: no_touch, labels: [LOC, ORG], penalty: 2, optional: true}
  # No model overcomes these penalties, but your own facts do, without a warning.
  - name: no_sign_first
    use: no_signs
    labels: [PER, LOC, ORG]
    places: BS
    penalty: 100
    optional: true
  - name: only_signs_of_names
    use: no_signs
    labels: [PER, LOC, ORG]
    allow: ៈ.,-'"«»()&+/
    penalty: 100
    optional: true
