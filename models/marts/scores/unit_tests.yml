# dbt compares floats exactly, so z and Student's t are given round values here. pytest holds the real ones to SciPy's.
unit_tests:
  - name: rates_get_wilsons_interval
    description: By hand with z = 2 and Q = 12, the centre is (12 mean + 2) / 16 and h = √(12 variance + 1) / 8.
    model: scores
    overrides: &round_quantiles
      macros: {is_incremental: false, z: 2, t_values: "from (values (1, 8e0), (2, 4e0), (3, 2e0)) t (df, t)"}
    given:
      # As SQL, because the model reads the hidden column rowid.
      - &published {input: ref('int_published'), format: sql, rows: "select 0 rowid, 1 evaluation_id, 'm' run,
          'm' config, '1' seed, 0 step, 'b' benchmark, 'greedy' protocol, 'exact' grader"}
      - input: ref('int_published_scores')
        rows:
          - {evaluation_id: 1, metric: none_right, value: 0, variance: 0, n_questions: 12, is_rate: true}
          - {evaluation_id: 1, metric: half_right, value: 0.5, variance: 0.25, n_questions: 12, is_rate: true}
          - {evaluation_id: 1, metric: half_credit, value: 0.5, variance: 0, n_questions: 12, is_rate: true}
    expect:
      rows:
        - {metric: none_right, ci_low: 0, ci_high: 0.25}
        - {metric: half_right, ci_low: 0.25, ci_high: 0.75}
        - {metric: half_credit, ci_low: 0.375, ci_high: 0.625}

  - name: other_scores_get_students_interval
    description: By hand, se = √(0.75 / 3), and t is 2 at 3 degrees of freedom. One question has no error.
    model: scores
    overrides: *round_quantiles
    given:
      - *published
      - input: ref('int_published_scores')
        rows:
          - {evaluation_id: 1, value: 10, variance: 0.75, n_questions: 4, is_rate: false}
          - {evaluation_id: 1, value: 20, variance: 0, n_questions: 1, is_rate: false}
    expect: {rows: [{value: 10, se: 0.5, ci_low: 9, ci_high: 11}, {value: 20, se: null, ci_low: null, ci_high: null}]}

  - name: a_seed_mean_needs_every_seed_and_adds_their_share_to_its_error
    description: By hand, seeds (22, 10) and (6, 6) have u = 18, v = 50 and r = 36, so B = 16. Step 2 lacks a seed.
    model: seed_means
    overrides: *round_quantiles
    given:
      - input: ref('int_seed_groups')
        rows:
          - {seed_group_id: 1, step: 1, n_members: 2, n_seeds_expected: 2, is_paired: true}
          - {seed_group_id: 2, step: 2, n_members: 1, n_seeds_expected: 2, is_paired: false}
      - input: ref('int_seed_members')
        rows:
          - {seed_group_id: 1, evaluation_id: 1, expected_member: "1"}
          - {seed_group_id: 1, evaluation_id: 2, expected_member: "2"}
          - {seed_group_id: 2, evaluation_id: 1, expected_member: "1"}
      - input: ref('int_published_scores')
        rows:
          - {evaluation_id: 1, metric: mean, value: 16, variance: 36, n_questions: 2, is_rate: false, basis: computed}
          - {evaluation_id: 2, metric: mean, value: 6, variance: 0, n_questions: 2, is_rate: false, basis: computed}
      - {input: ref('int_seed_products'), rows: [{seed_group_id: 1, metric: mean, total: 192}]}
    expect:
      rows:
        - {step: 1, value: 11, partial_value: 11, se_questions: 3, se: 5, ci_low: -29, ci_high: 51}
        - {step: 2, value: null, partial_value: 16, se_questions: 6, se: null, ci_low: null, ci_high: null}

  - name: a_suite_pools_its_questions_and_needs_all_its_benchmarks
    description: By hand, 1 of 1 and 0 of 3 give 1/4 with se √(3/16 / 3), and 1/2 by benchmark. The suite abc lacks c.
    model: suite_scores
    overrides: *round_quantiles
    given:
      - {input: ref('stg_settings'), rows: [{key: suites, value: '{"ab": ["a", "b"], "abc": ["a", "b", "c"]}'}]}
      - input: ref('int_published')
        rows: [{evaluation_id: 1, benchmark: a, is_partial: false}, {evaluation_id: 2, benchmark: b, is_partial: false}]
      - input: ref('int_published_scores')
        rows:
          - {evaluation_id: 1, value: 1, variance: 0, n_questions: 1, is_rate: true}
          - {evaluation_id: 2, value: 0, variance: 0, n_questions: 3, is_rate: true}
    expect: {rows: [{suite: ab, value: 0.25, se: 0.25, n_questions: 4, benchmark_mean: 0.5}]}
