rules:
  - name: amount
    label: AMOUNT
    pattern: {feature: {kitchen.numeral: [whole, fraction]}}
    not_after: [{norm: [minutes, degrees]}]
    examples: ["Add [1/2] cup of milk and [200]g flour."]
    counter_examples: ["Bake for 20 minutes."]
constraints:
  - {name: unit-after-number, use: kitchen.only_after, labels: [UNIT], column: kitchen.numeral}
