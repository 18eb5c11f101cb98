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
          - norm: [half, third, thirds, fourth, fourths, quarter, quarters, fifth, fifths, eighth, eighths, eights, tenth, tenths, sixteenth, sixteenths, thirty-seconds, sixty-fourths]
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
    after: [{norm: '-', repeat: '?'}, {in: UNIT}]
    examples: ['[6] feet ([1.8] m)', 'a [45]-inch height', '[1 1/4] inches', '[one-half] inch', '[30]°']
    counter_examples: ['a two-point scaffold', 'on 2 sides']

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
    before: [*number, {norm: '-', repeat: '?'}]
    examples: ['6 [feet] (1.8 [m])', 'a 200-[pound] force', '150 [pounds per square foot]', 'four [times]']
    counter_examples: ['both feet', 'at all times']
