unit_tests:
  - name: tests_against_the_leader_get_holms_correction_for_all_pairs
    description: By hand, four make six pairs. 1/32, 4/32 and 4.5/32 are multiplied by 6, 5 and 4, and none may fall below
      the one before.
    model: leaderboard
    overrides:
      macros:
        is_last_batch: "true"
        is_significant: "false"
        ranked_by_default: >
          (select range a_id, range rank, 'm' || range "name", 'm0' leader, true higher_is_better,
          null benchmark, null protocol, null grader, null metric, null k, null step, null n_seeds, null "value",
          null se, null ci_low, null ci_high, null basis, null n_questions, null note from range(1, 4))
        leader_tests: >
          select *, 0 b_id, 0 diff, null ci_low, null ci_high, null p_value, null is_paired
          from (values (1, 1e0 / 32), (2, 4e0 / 32), (3, 4.5e0 / 32)) t (a_id, p_family)
    given: [{input: ref('benchmark_leader_differences'), rows: []}]
    expect: {rows: [{config: m1, p_holm: 0.1875}, {config: m2, p_holm: 0.625}, {config: m3, p_holm: 0.625}]}

  - name: a_seed_mean_is_drawn_towards_its_pool
    description: By hand, one seed takes the pool's variance 5 less its noise 1. Two seeds have (3 × 4 + 60) / 4 / 2 = 9.
    model: seed_means
    given:
      - input: ref('all_seed_means')
        rows:
          - {config: one, pool_id: 1, value: 10, is_rate: false, n_seeds: 1, seed_noise: 0}
          - {config: two, pool_id: 1, value: 10, is_rate: false, n_seeds: 2, seed_variance: 62, seed_noise: 2,
             se_questions: 4, below: 8, above: 0}
          - {config: apart, pool_id: 2, value: 10, is_rate: false, n_seeds: 2, seed_variance: 62, seed_noise: 2}
      - input: ref('benchmark_seed_pools')
        format: sql
        rows: "select 1 pool_id, range n_seeds, {seed_variance: 5e0, seed_noise: 1e0, df: 3} pool, 2e0 t from range(1, 3)"
    expect:
      rows:
        - {config: one, pooled_se: 2, pooled_ci_low: 6, pooled_ci_high: 14}
        - {config: two, pooled_se: 5, pooled_ci_low: 0, pooled_ci_high: 16}
        - {config: apart, pooled_se: null, pooled_ci_low: null, pooled_ci_high: null}
