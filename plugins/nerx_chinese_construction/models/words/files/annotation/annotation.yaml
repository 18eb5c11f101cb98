# The corpus's annotation rule: a mention is split after each location element.
rules:
  - name: location-element
    label: LOCATION_ELEMENT
    action: feature
    pattern:
      any_of:
        - {in: [LOCATION, POSITION]}
        - - {regex: '[a-zA-Z]+|[0-9.]+|[一二三四五六七八九十#]'}
          - {in: LOCATION_SUFFIX}
    # In 一区北侧 and 地下室部位, the element goes on.
    not_after: {in: [LOCATION_SUFFIX, POSITION]}
    examples:
      - '[A区][5层]悬挑梁[底部]箍筋'
      - 三区[西侧]围挡
    counter_examples:
      - 悬挑梁箍筋

constraints:
  - name: split-after-location
    use: split_after
    labels: [PART]
    kinds: [LOCATION_ELEMENT]
    penalty: 1
    optional: true

  - name: no-marks
    use: no_signs
    only: ",.;:!?。、"  # these part clauses, or the items of a list
    labels: [PART]
    optional: true
