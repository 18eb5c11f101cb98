# Citations and dates. They outrank the numbers inside them.
rules:
  - name: citation
    label: REF
    priority: 20
    pattern:
      - &unit
        any_of:
          - chars:
              # § 1926.501(b)(1) through (b)(14)
              - '(§§? ?|[Ss]ec\. |[Ss]ections? |\d+ CFR |\b(1910|1926))\d*\.\d+( ?\( ?\w{1,5} ?\))*((,|,? (and|or|and/or|through|to)| ?-) ?(\d{4}(\.\d+)?|\( ?\w{1,5} ?\))( ?\( ?\w{1,5} ?\))*)*'
              # paragraphs (a), (b), or (c)
              - '([Tt]his )?([Ss]ub)?[Pp]aragraphs? (\d+\.)?( ?\( ?\w{1,5} ?\))+((,|,? (and|or|and/or|through|to)| ?-)( ?\( ?\w{1,5} ?\))+)*|[Tt]his (section|subpart|part( \d{4})?|chapter|title|standard|appendix|paragraph|subparagraph|subdivision)'
              # subparts D and E; appendix A; 29 CFR part 1926, subpart L; Table D-2; section 107
              - '\b(([Ss]ubparts?|([Nn]on-?mandatory )?[Aa]ppendi(x|ces)) [A-Z]{1,2}\b((,|,? (and|or|through)) [A-Z]{1,2}\b)*( ?-[A-Z][a-z]+( (and )?[A-Z][a-z]+)*)?|(\d+ CFR [Pp]arts? \d+(-\d+)?|[Pp]arts? \d{2,4}( and \d{4})?)(, [Ss]ubpart [A-Z]{1,2}\b)?|([Tt]ables?|[Ff]igures?) (([A-Z]{1,2}-)?\d+(\.\d+)?|[A-Z]\b)((,|,? (and|or|through)) [A-Z]{1,2}-\d+(\.\d+)?)*|[Ss]ections? \d+(\(\w{1,3}\))* of the Act|\d+ (FR|Stat\.|U\.S\.C\.) \d+[a-z]?(\(\w\))*)'
      - sequence:
          - norm: [of, to]
          - any_of: [*unit, this definition]
        repeat: 0..3
    examples:
      - 'see [§ 1926.502(d)(15)] and [§§ 1926.501(b)(9) and 1926.502(k)]'
      - 'Except for [paragraphs (a), (b), or (c) of this section], all of [this subpart] applies.'
      - 'as [paragraph (k) of § 1926.502] and [appendix B to subpart M of this part] say'
      - 'see [29 CFR part 1926, subpart L] and [Table D-2]'
      - 'see [1926.501] now'
      - '[44 FR 8577], Feb. 9, 1979'
    counter_examples: ['a section of the ladder', 'part of a table', 'a 19.26 m span']

  - name: standard
    label: STANDARD
    action: feature  # whether its title belongs to it is for the model to say
    regex: '\b(ANSI|ASME|ASTM|SAE|ISO|NFPA|AWS|IEEE|PCSA|API)(/[A-Z]+)? (No\. |[Ss]tandard )?[A-Z]{0,2} ?-?\d[\w.:/-]*\w( ?\(([A-Z]|[^()]{0,8}\d{4})\))?'
    examples: ['built to [ANSI A92.2-1969] or [ISO 11660-2:1994(E)].']

  - name: date
    label: DAT
    priority: 20
    pattern:
      - regex: 'Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sep(t|tember)?|Oct(ober)?|Nov(ember)?|Dec(ember)?'
      - {norm: '.', repeat: '?'}
      - regex: '[0-3]?\d'
      - sequence: [{norm: ',', repeat: '?'}, {regex: '(19|20)\d\d'}]
        repeat: '?'
    examples: ['Effective [January 1, 1998], and again on [Apr. 6].']
    counter_examples: ['May not exceed 6 feet']

  - name: marker
    label: MARKER
    action: feature
    pattern: ['(', {regex: '[a-z]{1,2}|[ivxl]{1,6}|\d{1,2}|[A-Z]'}, ')']
    examples: ['[(b)][(2)] Each hole']
