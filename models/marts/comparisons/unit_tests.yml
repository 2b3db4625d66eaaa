unit_tests:
  - name: tests_against_the_leader_get_holms_correction
    description: By hand, 1/16, 3/16 and 4/16 are multiplied by 3, 2 and 1, and none may fall below the one before.
    model: leaderboard
    overrides:
      macros:
        is_significant: "false"
        ranked_by_default: >
          (select range pair_id, 0 b_id, range rank, 'm' || range "name", 'm0' leader, true higher_is_better,
          null benchmark, null protocol, null grader, null metric, null k, null step, null n_seeds, null "value",
          null se, null ci_low, null ci_high, null basis, null n_questions, null note from range(1, 4))
    given:
      - input: ref('benchmark_leader_tests')
        rows: [{pair_id: 1, p_value: 0.0625}, {pair_id: 2, p_value: 0.1875}, {pair_id: 3, p_value: 0.25}]
    expect: {rows: [{config: m1, p_holm: 0.1875}, {config: m2, p_holm: 0.375}, {config: m3, p_holm: 0.375}]}
