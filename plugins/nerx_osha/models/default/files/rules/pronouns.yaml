# Words that are pronouns only now and then, which is too seldom for the model to learn.
rules:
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

  - name: it in the passive
    label: ENT
    pattern: {regex: '[Ii]t'}
    after: [{any_of: [{regex: is}, has been]}, {regex: '[a-z]{2,}ed'}, {not: {regex: 'that|by|to|as|in'}}]
    examples: ['When [it] is moved, the ladder shall be empty.']
    counter_examples: ['where it is determined that nets are needed', 'when it is necessary to climb']
