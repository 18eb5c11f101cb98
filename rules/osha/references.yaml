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
              # appendices to subpart M; subparts of this part
              - '([Ss]ubparts|[Aa]ppendi(x|ces)) (of this (sub)?part|to subpart [A-Z]{1,2}\b)'
              # subparts D and E; appendix A; 29 CFR part 1926, subpart L; Table D-2; section 107
              - '\b(([Ss]ubparts?|([Nn]on-?mandatory )?[Aa]ppendi(x|ces)) [A-Z]{1,2}\b((,|,? (and|or|through)) [A-Z]{1,2}\b)*|(\d+ CFR [Pp]arts? \d+(-\d+)?|[Pp]arts? \d{2,4}( and \d{4})?)(, [Ss]ubpart [A-Z]{1,2}\b)?|([Tt]ables?|[Ff]igures?) (([A-Z]{1,2}-)?\d+(\.\d+)?|[A-Z]\b)((,|,? (and|or|through)) [A-Z]{1,2}-\d+(\.\d+)?)*|[Ss]ections? \d+(\(\w{1,3}\))* of the Act|\d+ (FR|Stat\.|U\.S\.C\.) \d+[a-z]?(\(\w\))*)'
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
    label: REF
    priority: 25
    pattern:
      - chars:
          # The body and the number, perhaps with a section
          - '(American National Standards Institute( ?\(ANSI\))?,? (standard )?(ANSI )?|\b(ANSI|ASME|ASTM|SAE|ISO|NFPA|AWS|IEEE|PCSA|API)(/[A-Z]+)? (No\. |[Ss]tandard )?)[A-Z]{0,2} ?-?\d[\w.:/-]*\w( ?\(([A-Z]|[^()]{0,8}\d{4})\))?(,? [Ss]ections? \d+([.-]\d+)*(\(\w\))*)?'
          # The title first
          - 'American National Standards? for [^.;()]{5,100}?,["”]? (ANSI )?[A-Z]\d+\.\d+ ?-\d{4}'
      - sequence:
          - ','
          - {norm: ['"', “], repeat: '?'}
          - &title
            sequence:
              - &capital {regex: '[A-Z][a-z]+'}
              - sequence: [{norm: ['-', —, and, for, for the, of, on], repeat: '?'}, *capital]
                repeat: 1..12
        repeat: '?'
    examples:
      - 'built to [ANSI A92.2-1969] or [ISO 11660-2:1994(E)].'
      - 'as in [ANSI Z99.1-2001, Safety Rules for Work Towers], or [ASME B30.5-2004 section 5-1.2].'
      - 'the [American National Standard for Work Towers, Z99.1-2001] says'

  - name: titled subpart
    label: REF
    priority: 25
    pattern:
      - subpart
      - regex: '[A-Z]{1,2}'
      - {norm: of this part, repeat: '?'}
      - norm: ['-', —]
      - any_of: [*title, *capital]
      - {norm: of this part, repeat: '?'}
    examples: ['see [subpart M of this part—Fall Protection]; or [subpart L—Scaffolds].']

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
