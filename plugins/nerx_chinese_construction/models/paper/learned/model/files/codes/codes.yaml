# Codes of the trade. Each is one word of the dictionary's cut, and qualifies the noun beside it.
action: feature
rules:
  - name: grade
    label: MODIFIER
    regex: '(C[1-8][05]|MU?(2\.5|5|7\.5|10|15|20)|H[RP]B[0-9]{3}E?|Q(235|345|355)[A-E]?|DN[0-9]+)'
    examples:
      - '[C30]混凝土'
      - '[Ｍ７.５]砂浆'
      - '[HRB400E]钢筋'
    counter_examples:
      - C300
      - C3区

  - name: bar-size
    label: MODIFIER
    regex: '[0-9]*Φ[0-9.]+(@[0-9]+(/[0-9]+)?)?'
    examples:
      - '[Φ12@200]分布筋'
      - 箍筋[φ8＠100/200]
      - '[4Φ25]主筋'
