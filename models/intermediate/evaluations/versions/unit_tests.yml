unit_tests:
  - name: differing_settings_join_the_name
    description: Versions of m meet and differ in effort, but not in top_p. Those of n never meet, so get no suffix.
    model: int_setting_suffixes
    given:
      - input: ref('int_versions')
        rows:
          - {bare_config: m, identity_key: 1, settings_key: 1, is_shared: true}
          - {bare_config: m, identity_key: 1, settings_key: 2, is_shared: true}
          - {bare_config: n, identity_key: 2, settings_key: 1, is_shared: false}
          - {bare_config: n, identity_key: 3, settings_key: 2, is_shared: false}
      - input: ref('stg_part_settings')
        rows:
          - {settings_key: 1, label: effort, value: high, is_optional: false}
          - {settings_key: 2, label: effort, value: low, is_optional: false}
          - {settings_key: 1, label: top_p, value: "1", is_optional: false}
          - {settings_key: 2, label: top_p, value: "1", is_optional: false}
      - {input: ref('int_rival_cells'), rows: []}
    expect:
      rows:
        - {base_config: m, settings_key: 1, suffix: "@effort=high"}
        - {base_config: m, settings_key: 2, suffix: "@effort=low"}

  - name: folders_tell_checkpoints_apart
    description: Versions 1 and 2 clash, and 3 is another benchmark beside 1. With a seed, 4 and 5 are reruns.
    model: int_versions_named
    given:
      - input: ref('int_versions')
        rows:
          - {version_id: 1, bare_run: m, home: out/a, identity_key: 1, is_shared: true, fingerprint: 1}
          - {version_id: 2, bare_run: m, home: out/b, identity_key: 1, is_shared: true, fingerprint: 2}
          - {version_id: 3, bare_run: m, home: out/a, identity_key: 2, is_shared: false}
          - {version_id: 4, bare_run: s, home: out/a, identity_key: 3, is_shared: true, fingerprint: 1, seed: "1"}
          - {version_id: 5, bare_run: s, home: out/b, identity_key: 3, is_shared: true, fingerprint: 2, seed: "1"}
      - input: ref('int_rival_cells')
        rows: [{version_id: 1, cell: 1, outcome: 0}, {version_id: 2, cell: 1, outcome: 1}]
      - {input: ref('int_setting_suffixes'), rows: []}
      - {input: ref('stg_settings'), rows: []}
    expect:
      rows: [{version_id: 1, run: m@a}, {version_id: 2, run: m@b}, {version_id: 3, run: m@a},
             {version_id: 4, run: s}, {version_id: 5, run: s}]

  - name: shards_add_up_unless_a_merged_file_holds_them
    description: Versions 1 and 2 have different questions, so get a key each. Version 3 is 4 and 5 merged.
    model: int_draw_keys
    given:
      - input: ref('int_versions_named')
        rows: [{version_id: 1, evaluation_id: 1, is_shared: true}, {version_id: 2, evaluation_id: 1, is_shared: true},
               {version_id: 3, evaluation_id: 2, is_shared: true}, {version_id: 4, evaluation_id: 2, is_shared: true},
               {version_id: 5, evaluation_id: 2, is_shared: true}]
      - input: ref('int_rival_cells')
        rows: [{version_id: 1, question: a, cell: 1, outcome: 0}, {version_id: 2, question: b, cell: 2, outcome: 1},
               {version_id: 3, question: a, cell: 1, outcome: 0}, {version_id: 3, question: b, cell: 2, outcome: 1},
               {version_id: 4, question: a, cell: 1, outcome: 0}, {version_id: 5, question: b, cell: 2, outcome: 1}]
      - &no_failures {input: ref('gx_versions'), rows: []}
      - &no_failed_versions {input: ref('int_versions'), rows: []}
    expect:
      rows:
        - {version_id: 1, draw_key: "shard:1", is_copied: false}
        - {version_id: 2, draw_key: "shard:2", is_copied: false}
        - {version_id: 3, draw_key: "", is_copied: false}
        - {version_id: 4, draw_key: "", is_copied: true}
        - {version_id: 5, draw_key: "", is_copied: true}

  - name: the_complete_rerun_wins_and_then_the_later
    description: Version 3 is the latest but was cancelled, and 2 is later than 1.
    model: int_versions_ranked
    given:
      - input: ref('int_versions_named')
        rows:
          - {version_id: 1, fingerprint: 1, recorded_at: "2025-01-01", is_complete: true}
          - {version_id: 2, fingerprint: 2, recorded_at: "2025-01-02", is_complete: true}
          - {version_id: 3, fingerprint: 3, recorded_at: "2025-01-03", is_complete: false}
      - &one_draw_key {input: ref('int_draw_keys'), format: sql,
         rows: "select range version_id, '' draw_key, false is_copied, null::text outdated_by,
           null::text[] replaced_questions, null::text amended_by from range(7)"}
      - {input: ref('all_part_counts'), rows: []}
      - {input: ref('stg_incumbents'), rows: []}
      - &no_summaries {input: ref('int_count_summaries'), rows: []}
      - &no_figures {input: ref('stg_figures'), rows: []}
      - &no_parts {input: ref('scope_parts'), rows: []}
      - *no_failures
      - *no_failed_versions
    expect:
      rows: [{version_id: 1, status: superseded}, {version_id: 2, status: current}, {version_id: 3, status: superseded}]

  - name: undated_reruns_are_close_or_conflict_and_the_incumbent_stays
    description: Part 1 scores 1/2 ± 1/4, part 2 scores 5/8 and part 3 scores 1. Version 6 was published before.
    model: int_versions_ranked
    given:
      - input: ref('int_versions_named')
        rows:
          - {version_id: 1, evaluation_id: 1, source_file: a, counts_part_id: 1, fingerprint: 1, is_complete: true}
          - {version_id: 2, evaluation_id: 1, source_file: b, counts_part_id: 2, fingerprint: 2, is_complete: true}
          - {version_id: 3, evaluation_id: 2, source_file: a, counts_part_id: 1, fingerprint: 1, is_complete: true}
          - {version_id: 4, evaluation_id: 2, source_file: b, counts_part_id: 3, fingerprint: 3, is_complete: true}
          - {version_id: 5, evaluation_id: 3, source_file: a, counts_part_id: 1, fingerprint: 1, is_complete: true}
          - {version_id: 6, evaluation_id: 3, source_file: b, counts_part_id: 3, fingerprint: 3, is_complete: true}
      - input: ref('all_part_counts')
        rows: [{part_id: 1, n: 4, correct: 1}, {part_id: 1, n: 4, correct: 3},
               {part_id: 2, n: 4, correct: 2}, {part_id: 2, n: 4, correct: 3},
               {part_id: 3, n: 4, correct: 4}, {part_id: 3, n: 4, correct: 4}]
      - {input: ref('stg_incumbents'), rows: [{evaluation_id: 3, fingerprint: 3, path: b}]}
      - *one_draw_key
      - *no_summaries
      - *no_figures
      - *no_parts
      - *no_failures
      - *no_failed_versions
    expect:
      rows: [{version_id: 1, status: current}, {version_id: 2, status: close},
             {version_id: 3, status: conflicting}, {version_id: 4, status: conflicting},
             {version_id: 5, status: conflicting}, {version_id: 6, status: current}]
