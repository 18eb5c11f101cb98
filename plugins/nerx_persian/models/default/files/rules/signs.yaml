# No model overcomes these penalties, but your own facts do, without a warning.
constraints:
  - name: no-sign-first
    use: no_signs
    labels: [PER, LOC, ORG]
    places: BS
    penalty: 100
    optional: true
  - name: only-signs-of-names
    use: no_signs
    labels: [PER, LOC, ORG]
    allow: .,،-_'"«»()&+/
    penalty: 100
    optional: true
