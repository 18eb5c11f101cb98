# Who or what a requirement is laid on. These rules need a parser: see docs/syntax.md.
rules:
  - name: subject_of_shall
    label: DUTY_HOLDER
    pattern:
      - deprel: [amod, compound]
        head: &subject
          deprel: nsubj
          head: {child: {norm: shall, deprel: aux}}
        repeat: "*"
      - *subject
    examples:
      - 'The [employer] shall inspect the ladder.'
      - 'A [competent person] shall inspect the scaffold.'
      - 'The [supervisor] of the crew shall keep a record.'
      - 'When a worker falls, the [employer] shall investigate.'
    counter_examples:
      - 'The employer may inspect the ladder.'
      - 'The ladder shall be inspected.'
