# The six constraints of Yu et al., in their order. Each is hard, and applies to two spans that
# have neither a token nor a space between them. U+200B is no space.
constraints:
  # Most provinces share their name with smaller places, so the designator gives the level.
  - name: places_ascend
    use: order
    label: LOC
    by: level
    kinds: [LOC_TITLE, LOC, CITY, REGION, COUNTRY]
  - {name: per_per_apart, use: no_touch, labels: [PER, PER]}
  - {name: per_loc_apart, use: no_touch, labels: [PER, LOC]}
  - {name: org_org_apart, use: no_touch, labels: [ORG, ORG]}
  - {name: per_org_apart, use: no_touch, labels: [PER, ORG]}
  - {name: loc_org_apart, use: no_touch, labels: [LOC, ORG]}
