# What profile `site` cannot list.
rules:
  - name: date
    label: DATE
    regex:
      - '([0-9]{4}|[0-9]{2}) ?年 ?[0-9]{1,2} ?月( ?[0-9]{1,2} ?[日号])?'
      - '[0-9]{1,2} ?月 ?[0-9]{1,2} ?[日号]'
      - '([〇○零一二三四五六七八九]{4}年)?[一二三四五六七八九十]{1,2}月[一二三四五六七八九十]{1,3}[日号]'
      - '(19|20)[0-9]{2}[-/.][01]?[0-9][-/.][0-3]?[0-9]'
    not_after: {norm: [楼, 塔吊]}
    examples:
      - 限[3月8日]前回复
      - '[２０２４年５月６日]进场'
      - '[二〇二四年十月二十一日]'
      - 会议定在[2024-05-06]
    counter_examples:
      - 6月5号楼封顶
      - 工期3个月

  - name: regulation-title
    label: REGULATION
    priority: -1  # a listed title wins, and gives its identifier
    regex: '《[^《》]{1,50}(法|法典|条例|规范|规程|标准|规定|图集|导则|细则|通则)(\([^《》]{1,12}\))?》'
    examples:
      - 违反[《建筑防火通用规范》]
      - 见[《扬尘防治管理办法（试行）》]
    counter_examples:
      - 已签发《监理通知单》

  - name: standard-number
    label: REGULATION
    regex:
      - '(GBJ?|JGJ?|JC|CJJ|CECS|JTG|DBJ?([0-9]{2})?)( ?/ ?T?)? ?[0-9]{2,5}(\.[0-9]+)?(-[0-9]{2,4})?'
      - '[012][0-9][A-Z]?[GJSKD][0-9]{3}(-[0-9])?'  # a standard drawing
    examples:
      - 按[GB 50204-2015]验收
      - '[JGJ/T231-2021]'
      - 详见[22G101-1]
    counter_examples:
      - HRB400钢筋

  - name: company
    label: ORGANISATION
    pattern:
      # A name starts after a verb, a party or a word of grammar.
      - regex: '[^\P{Han}的了与及或并且但而在于对将把被从向到至由按照据经为是有未不已须请该此其各本贵你我即午日月]'
        not: {in: [ACTION, PARTY, DEFECT]}
        repeat: 2..16
      - {norm: [监理, 检测, 管理, 安装, 工程, 咨询, 技术, 运输], repeat: 0..3}
      - {chars: '\(\p{Han}{2,4}\)', repeat: '?'}
      - {in: ORGANISATION_SUFFIX}
    examples:
      - 通知[青禾建设工程有限公司]整改
      - 监理单位[临江工程监理有限公司]
      - 由[远山建设（集团）有限公司]承建
    counter_examples:
      - 请贵公司整改
      - 通知劳务公司

  - name: bureau
    label: ORGANISATION
    regex: '中(建|铁|交|冶|水电)[一二三四五六七八九十]{1,3}局(第?[一二三四五六七八九十]{1,2}分?公司)?'
    examples:
      - '[中铁十二局]承建'
      - '[中建三局一公司]'

  - name: bracketed-firm
    label: ORGANISATION
    pattern: {regex: '\p{Han}', repeat: 2..12}
    before: [{any_of: [{in: PARTY}, {norm: [要求, 责令, 通知]}]}, {norm: [【, '[']}]
    after: {norm: [】, ']']}
    examples:
      - 责令分包【[青禾]】返工
    counter_examples:
      - 【注意】戴好安全帽

  - name: party-by-role
    label: PARTY
    pattern:
      - norm: [监理, 质监, 安监, 检测, 监测, 检查, 验收, 劳务, 供货]
      - norm: [方, 组]
    not_after: {norm: [案, 法, 式, 面, 织]}
    examples:
      - '[验收组]提出意见'
    counter_examples:
      - 检测方法不对

  - name: method-is-no-party
    label: PARTY
    action: ban
    priority: 1
    pattern: [方]
    after: {norm: [案, 法, 式, 向, 面, 位]}
    examples:
      - 施工[方]法

  - name: things-have-no-body
    label: BODY_PART
    action: ban
    priority: 1
    pattern: {norm: [头部, 腹部, 腰部, 背部, 颈部, 肩部, 脚部]}
    before: {in: [COMPONENT, MATERIAL, EQUIPMENT]}
    examples:
      - 螺栓[头部]锈蚀
    counter_examples:
      - 工人头部受伤

  - name: weld-burn-is-no-injury
    label: INJURY
    action: ban
    priority: 1
    pattern: 烧伤
    before: {in: [COMPONENT, MATERIAL]}
    examples:
      - 焊接时主筋[烧伤]
