- about: values
  resource:
    properties:
      - { name: kind, type: Enum, enum_values: [A, B] }
      - { name: count, type: Integer, validation: { min: 1, max: 5 } }
      - { name: code, type: String, validation: { regex: '^[a-zé😀]+$', min_length: 2, max_length: 3 } }
      - { name: wait, type: String, validation: { format: duration, min: 15, max: 1800 } }
      - { name: crons, type: Array, item_type: String, validation: { format: cron } }
      - { name: zones, type: Array, item_type: String, max_size: 3, validation: { format: time_zone } }
      - { name: data, type: String, validation: { format: base64 } }
      - { name: at, type: Time }
      - { name: extra, type: Json }
      - { name: headers, type: KeyValuePairs, validation: { forbidden_keys: [X-Own-*] } }
      - { name: box, type: NestedObject, properties: [{ name: size, type: Integer, required: true }] }
  cases:
    - name: good values pass
      config:
        { kind: A, count: 5, code: é😀é, wait: 15.5s, data: "YWJj\nZA==", at: '2030-01-31T09:00:00.5+01:00', extra: 'null', box: { size: 0 },
          crons: ['*/5 * * * *', '0 9-17/2 1,15 jan-jun MON-fri', '0 0 * * 7', every 2 hours, '1st monday of month 09:00'],
          zones: [Etc/UTC, America/New_York, EST] }
      expect: { problems: [] }
    - name: empty optional text is unset
      config: { kind: '', code: '', wait: '', extra: '' }
      expect: { problems: [] }
    - name: every bad value is reported
      config:
        { kind: C, count: 0, code: ABCD, wait: 10s, data: 'not base64', at: yesterday, extra: '{', box: {}, headers: { x-own-id: '1' },
          crons: ['* * * *', '60 * * * *', '*/0 * * * *', '* * * funday *'], zones: [Mars/Olympus, UTC, UTC, UTC] }
      expect:
        problems:
          [at format, box.size required, code length, code regex, count range, crons.0 format, crons.1 format, crons.2 format,
           crons.3 format, data format, extra format, headers forbidden_key, kind enum, wait range, zones size, zones.0 format]
    - name: the end of a pattern is the end of the text
      config: { code: "ab\n", wait: "20s\n" }
      expect: { problems: [code regex, wait format] }
    - name: wrong types
      config: { count: 1.5, code: 12, box: [], crons: a }
      expect: { problems: [box type, code type, count type, crons type] }
    - name: unknown values pass
      omitted: reset
      config: { kind: &unknown 04da6b54-80e4-46f7-96ec-b56ff0331ba9, count: *unknown, box: *unknown, crons: [*unknown] }
      expect: { problems: [] }

- about: constraints
  resource:
    properties:
      - { name: http, type: NestedObject, properties: [{ name: uri, type: String }], exactly_one_of: [http, topic] }
      - { name: topic, type: String }
      - { name: useDefault, type: Boolean, conflicts: [policy] }
      - { name: policy, type: String, required_with: [http.uri] }
      - name: items
        type: Array
        item_type:
          type: NestedObject
          properties: [{ name: low, type: Integer, at_least_one_of: [low, high] }, { name: high, type: Integer }]
  cases:
    - { name: none of exactly one, config: { topic: '' }, expect: { problems: [exactly_one_of] } }
    - { name: two of exactly one, config: { http: {}, topic: t }, expect: { problems: [exactly_one_of] } }
    - { name: a conflict, config: { http: { uri: u }, useDefault: true, policy: p }, expect: { problems: [conflicts] } }
    - { name: false conflicts with nothing, config: { http: { uri: u }, useDefault: false, policy: p }, expect: { problems: [] } }
    - { name: a needed companion, config: { topic: t, policy: p }, expect: { problems: [required_with] } }
    - { name: in each item, config: { topic: t, items: [{ low: 0 }, {}] }, expect: { problems: [items.1 at_least_one_of] } }
    - { name: an unknown member, omitted: reset, config: { http: *unknown, topic: t }, expect: { problems: [] } }

# These are written as release 0.1.0 had them, and hold the loader's migration to the same results.
- about: rules of conditions
  resource:
    virtual_fields: [{ name: skipCheck, type: Boolean }]
    properties:
      - { name: version, type: String }
      - { name: addon, type: NestedObject, allow_empty_object: true, properties: [{ name: disabled, type: Boolean }] }
      - { name: template, type: NestedObject, properties: [{ name: revision, type: String }, { name: image, type: String }] }
      - { name: headers, type: KeyValuePairs }
    rules:
      - name: old_version
        when: [{ field: addon.disabled, equals: false, changed: true }]
        require: [{ field: version, version_at_most: '1.22' }]
        message: The add-on needs 1.22 or older.
        opt_out: skipCheck
      - name: fresh_revision
        when: [{ field: template.revision, set: true, changed: false }, { field: template, changed: true }]
        message: A changed template needs a new revision name.
      - name: own_header
        when: [{ field: headers, has_key: authorization }, { field: version, matches: ^2, not: true }]
        severity: warning
        message: That header is replaced.
  cases:
    - { name: an old version passes, config: { addon: { disabled: false }, version: 1.22.17-gke.1 }, expect: &none { brokenRules: [] } }
    - { name: a newer one fails, config: { addon: { disabled: false }, version: '1.25' }, expect: &old { brokenRules: ['addon.disabled rule:old_version'] } }
    - { name: so does none, config: { addon: { disabled: false } }, expect: *old }
    - { name: so does an alias, config: { addon: { disabled: false }, version: latest }, expect: *old }
    - { name: the opt-out, config: { addon: { disabled: false }, skipCheck: true }, expect: *none }
    - { name: an unknown version, omitted: reset, config: { addon: { disabled: false }, version: *unknown }, expect: *none }
    - { name: upgrading later passes, config: { addon: { disabled: false }, version: '1.25' }, live: { addon: {}, version: '1.22' }, expect: *none }
    - { name: turning it on later fails, config: { addon: { disabled: false }, version: '1.25' }, live: { version: '1.25' }, expect: *old }
    - { name: a create has a new revision, config: { template: { revision: a, image: i } }, expect: *none }
    - name: a changed template with the same revision fails
      config: { template: { revision: a, image: j } }
      live: { template: { revision: a, image: i } }
      expect: { brokenRules: ['template.revision rule:fresh_revision'] }
    - { name: with a new one it passes, config: { template: { revision: b, image: j } }, live: { template: { revision: a, image: i } }, expect: *none }
    - { name: a warning, config: { headers: { Authorization: x } }, expect: { brokenRules: ['headers rule:own_header (warning)'] } }
    - { name: a reversed test, config: { headers: { Authorization: x }, version: '2' }, expect: *none }

- about: text is judged alike everywhere
  resource:
    properties:
      - { name: zones, type: Array, item_type: String, validation: { format: time_zone } }
      - { name: pairs, type: Array, item_type: String, validation: { regex: '^.[^x]$' } }
      - { name: spaces, type: Array, item_type: String, validation: { regex: '^\s[\s_]$' } }
      - { name: words, type: Array, item_type: String, validation: { regex: '^\S[\S]$' } }
      - { name: marks, type: String, validation: { regex: '^[a\-z.]{2}\-\_}]$' } }
  cases:
    - name: a time zone may be in any case
      config: { zones: [utc, est, europe/paris, America/new_york, Etc/gmt+1, local, Mars/Olympus] }
      expect: { problems: [zones.5 format, zones.6 format] }
    - name: a dot is any one character but a line feed
      config: { pairs: ["\U0001F600\U0001F600", "\ra", "\u2028a", "\na", "\U0001F600"] }
      expect: { problems: [pairs.3 regex, pairs.4 regex] }
    - name: a space is one of five ASCII characters
      config: { spaces: [" \t", "\u00A0_", " \v"], words: ["\u00A0\v", "\v\u00A0", 'a '] }
      expect: { problems: [spaces.1 regex, spaces.2 regex, words.2 regex] }
    - name: punctuation may be escaped or not
      config: { marks: '-.-_}]' }
      expect: { problems: [] }
