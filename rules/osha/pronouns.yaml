# Pronouns are too rare for the model to learn them well.
rules:
  - name: pronoun
    label: ENT
    pattern: {regex: '[Ii]ts|itself|[Tt]he(y|m|ir)|themselves|[Hh]e|[Hh]is|him(self)?|[Ss]he|her(self)?'}
    examples: ['[They] shall keep [their] tools dry.']

  - name: it
    label: ENT
    pattern: {regex: '[Ii]t'}
    examples: ['The hoist shall be tagged when [it] fails.']

  # It stands for nothing in "it is safe to" and "it is found that".
  - name: empty it
    action: ban
    priority: 1
    pattern: {regex: '[Ii]t'}
    after:
      - norm: [is, was, be, been, has, becomes, will, would, shall, should, may, must, can, cannot, not]
        repeat: '*'
      - {regex: '[a-z]+ly|also|not|neither|more|less', repeat: '*'}
      - any_of:
          - regex: '(un)?necessary|(im)?possible|(in|un)?feasible|(im)?practica(ble|l)|unlawful'
          - [{regex: '[a-z]+'}, that]
          - - regex: '(un)?(safer?|reasonable|likely)|important|essential|advisable|desirable|permissible|acceptable|useful|helpful|difficult|easier|best|appropriate'
            - norm: [to, for]
          - [the, {norm: [responsibility, duty, intent]}]
    examples: ['where [it] is determined that nets are needed', 'when [it] is not safe to climb']
    counter_examples: ['When it is moved to a pit, it shall be safe.']

  - name: that of
    label: ENT
    pattern: {regex: 'that|those'}
    before: {regex: 'than|as|to|from|except|exceeds?'}
    after: {regex: 'of|[a-z]{3,}ed|given|shown'}
    examples: ['a load less than [that] of the rope', 'other than [those] listed here']
    counter_examples: ['attached to that rope', 'so that locked doors stay shut']

  - name: another one
    label: ENT
    pattern: one
    before: [{regex: '[Aa]n?|[Tt]he'}, {regex: '[a-z]+'}]
    after: {regex: '[.,;]|that|shall|must|is|before'}
    examples: ['replaced by a longer [one].']
    counter_examples: ['on the side one foot away']

  # The word before that "one" only describes it, even if it can be a noun.
  - name: kind of one
    action: ban
    pattern: {regex: '[a-z]+'}
    before: {regex: '[Aa]n?|[Tt]he'}
    after: [one, {regex: '[.,;]|that|shall|must|is|before'}]
    examples: ['replaced by a [steel] one.']
    counter_examples: ['on the side one foot away']
