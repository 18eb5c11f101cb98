# Numbers and units. Together they are facts; a number alone is left to the model, because it may
# be part of a term such as "two-point scaffold" or "Class 2".
rules:
  - name: number
    label: NUMBER
    action: feature
    pattern: &number
      any_of:
        - - {regex: '\d{1,3}', repeat: '?'}
          - any_of: [[{regex: '\d{1,2}'}, '/', {regex: '\d{1,3}'}], {regex: '\d*\d/\d+'}]
        - [{regex: '\d{1,2}'}, '-', {regex: '\d'}, '/', {regex: '\d{1,2}'}]
        - [{regex: '\d{1,2}(\.\d)?'}, ':', {regex: '\d{1,2}'}]
        - - {norm: '.', feature: {space: 'yes'}, repeat: '?'}
          - {regex: '\d+(,\d{3})*(\.\d+)?'}
        - - sequence: [&word {regex: '(?i)one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty'}, and]
            repeat: '?'
          - *word
          - {norm: '-', repeat: '?'}
          - &part
            norm: [half, third, thirds, fourth, fourths, quarter, quarters, fifth, fifths, eighth, eighths, eight, eights, tenth, tenths, sixteenth, sixteenths, thirty-seconds, sixty-fourths]
        - - *word
          - any_of: [['-', *word], {norm: [hundred, thousand]}]
            repeat: '?'
        - norm: [half, twice]
    examples:
      - '[6] or [1.8] or [5,000] or [.61]'
      - '[1 1/4] or [1/2] or [½] or [1½] or [1-1/2] or [4:1]'
      - '[one-half], [two and one-half], [twenty-five], [One hundred], [twice]'

  - name: measure
    label: QUA
    priority: 10
    pattern: *number
    after:
      - any_of:
          - [{regex: 'to|and|or|×'}, &figures {regex: '[\d/.,]*\d|/', repeat: '+'}]
          - ['(', *figures, ')']
          - norm: [or more, or less]
        repeat: '?'
      - {norm: '-', repeat: '?'}
      - {in: UNIT}
    examples:
      - '[6] feet ([1.8] m), [1 1/4] inches, [one-half] inch, [30]°'
      - 'a [45]-inch height, [50] to [70] degrees, [6] or more feet'
      - '[nine] (9) inches'
    counter_examples: ['a two-point scaffold', 'on 2 sides']

  - name: ratio
    label: QUA
    priority: 8
    pattern:
      any_of:
        - [{regex: '\d{1,2}(\.\d)?'}, ':', {regex: '1'}]
        - [{regex: '\d|two|three|four|five|six|eight|ten'}, to, {norm: ['1', one]}]
    examples: ['a ratio of [three to one] ([3:1])']
    counter_examples: ['at 10:15']

  - name: figure
    label: QUA
    priority: 8
    pattern: *figures
    before: [{any_of: [*word, *part]}, '(']
    after: ')'
    examples: ['on three ([3]) sides', 'five-eighths ([5/8]) inch']

  - name: cell of a table
    label: QUA
    priority: 2
    pattern: {regex: '\d+(,\d{3})*(\.\d+)?', feature: {space: 'yes'}}
    before: {regex: '[\d.,]*\d'}
    not_after: /
    examples: ['Span Load 6 [50] [8] [25]']
    counter_examples: ['by 1 1/4']

  - name: decimal
    label: QUA
    priority: 10
    pattern: ['.', {regex: '\d+', feature: {space: 'no'}}]
    before: '('
    examples: ['2 feet ([.61] m)']

  - name: unit
    label: UNI
    priority: 5
    pattern: {in: UNIT}
    before:
      any_of:
        - [*number, {norm: ['-', or more, or less], repeat: '?'}]
        - [{any_of: [*word, *part]}, '(', *figures, ')']
    examples: ['6 [feet] (1.8 [m])', 'a 200-[pound] force', '150 [pounds per square foot]', 'four (4) [times]']
    counter_examples: ['both feet', 'at all times', '(2) Feet shall be covered.']

constraints:
  # Such as the dashes in a table's empty cell. Your own facts may still end in one.
  - name: no-sign-last
    use: no_signs
    labels: [PER, EQU, HAZ, FAC, LOC, OPE, MAT, PRO, ATT, ENT]
    places: ES
    allow: ).
    penalty: 100
    optional: true
