unit_tests:
  - name: a_seed_known_in_any_way_is_expected
    description: Of rl, seed 1 has a result, 2 a plan and 3 an unreadable file. The seeds of sft are declared instead.
    model: int_expected_seeds
    given:
      - input: ref('int_versions_named')
        rows: [{config: rl, bare_config: rl, seed: "1"}, {config: sft, bare_config: sft, seed: "1"}]
      - {input: ref('stg_planned_runs'), rows: [{seeded_run: rl_seed2, seed: "2"}]}
      - {input: ref('scope_run_names'), rows: [{seeded_run: rl_seed2, config: rl}]}
      - {input: ref('scope_unread_results'), rows: [{config: rl, seed: "3"}]}
      - {input: ref('stg_settings'), rows: [{key: expected_seeds, value: '{"sft": ["7"]}'}]}
      - {input: ref('nltower_contract'), rows: []}
    expect:
      rows: [{config: rl, member: "1"}, {config: rl, member: "2"}, {config: rl, member: "3"},
             {config: sft, member: "7"}]

  - name: seed_products_pair_the_seeds_by_question
    description: By hand, mean 1/4 · 3/4 + 3/4 · 3/4, pass@2 1/2 · 1 + 1 · 1, and pass^2 0 · 1/2 + 1/2 · 1/2.
    model: int_seed_products
    overrides: {macros: {paired_ks: [2]}}
    given:
      - {input: ref('int_seed_groups'), rows: [{seed_group_id: 1, count_set_ids: [1, 2], is_paired: true}]}
      - input: ref('all_counts')
        rows: [{count_set_id: 1, question: p, n: 4, correct: 1}, {count_set_id: 1, question: q, n: 4, correct: 3},
               {count_set_id: 2, question: p, n: 4, correct: 3}, {count_set_id: 2, question: q, n: 4, correct: 3}]
      - input: ref('int_chances')
        rows: [{n: 4, correct: 1, k: 2, chance_1: 0.5, chance_2: 0},
               {n: 4, correct: 3, k: 2, chance_1: 1, chance_2: 0.5}]
    expect: {rows: [{metric: mean, total: 0.75}, {metric: pass@k, total: 1.5}, {metric: pass^k, total: 0.25}]}
