unit_tests:
  - name: a_changed_family_brings_only_its_starting_model_into_scope
    description: Only a has changed. The last run built b, which also starts from sft.
    model: scope
    overrides: {macros: {is_incremental: true}, vars: {batch_parts: 10}, env_vars: {EVALHOUSE_ALL_FAMILIES: ""}}
    given:
      - input: ref('scope_families')
        rows:
          - {name: a, family: a, n_parts: 1, content_id: 2, start_families: [sft]}
          - {name: b, family: b, n_parts: 1, content_id: 1, start_families: [sft]}
          - {name: sft, family: sft, n_parts: 1, content_id: 1}
      # As SQL, because a first build has no table yet to take the columns from.
      - input: this
        format: sql
        rows: from (values ('a', 1, 'built'), ('b', 1, 'in_scope'), ('sft', 1, 'built')) t (name, content_id, status)
    expect: {rows: [{name: a, status: in_scope}, {name: b, status: built}, {name: sft, status: in_scope}]}

  - name: a_full_batch_takes_no_further_family
    description: A batch of 10 parts has room after the 6 of a, and none after the 4 of b.
    model: scope
    overrides: {macros: {is_incremental: false}, vars: {batch_parts: 10}}
    given:
      - input: ref('scope_families')
        rows: [{name: a, family: a, n_parts: 6}, {name: b, family: b, n_parts: 4}, {name: c, family: c, n_parts: 1}]
    expect: {rows: [{name: a, status: in_scope}, {name: b, status: in_scope}, {name: c, status: waiting}]}
