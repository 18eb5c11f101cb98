# Who or what a requirement is laid on. This rule needs a parser: see docs/syntax.md.
rules:
  - name: subject_of_shall
    label: SUBJECT
    pattern:
      - deprel: [amod, compound]
        head: &subject
          deprel: [nsubj, "nsubj:pass"]
          head: {child: {norm: shall, deprel: aux}}
        repeat: "*"
      - *subject
    examples:
      - 'The [employer] shall inspect the ladder.'
      - 'A [competent person] shall inspect the scaffold.'
      - 'The [supervisor] of the crew shall keep a record.'
      - 'When a worker falls, the [employer] shall investigate.'
      - 'The [ladder] shall be inspected.'
    counter_examples:
      - 'The employer may inspect the ladder.'
