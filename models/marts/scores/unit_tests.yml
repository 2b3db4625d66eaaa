# dbt compares floats exactly, so z and Student's t are given round values here. pytest holds the real ones to SciPy's.
unit_tests:
  - name: rates_get_wilsons_interval
    description: By hand with z = 2 and Q = 12, the centre is (12 mean + 2) / 16 and h = √(12 variance + 1) / 8.
      Scores that do not vary count as 12 verdicts.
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
        - {metric: half_credit, ci_low: 0.25, ci_high: 0.75}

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

  - name: a_suite_pools_its_questions_and_needs_all_its_benchmarks
    description: By hand, 1 of 1 and 0 of 3 give 1/4 with se √(3/16 / 3), and 1/2 by benchmark. The suite abc lacks c.
    model: suite_scores
    overrides: *round_quantiles
    given:
      - input: ref('benchmark_suites')
        rows: [{suite: ab, benchmark: a, n_benchmarks: 2}, {suite: ab, benchmark: b, n_benchmarks: 2},
               {suite: abc, benchmark: a, n_benchmarks: 3}, {suite: abc, benchmark: b, n_benchmarks: 3}]
      - input: ref('int_published')
        rows: [{evaluation_id: 1, benchmark: a, is_partial: false}, {evaluation_id: 2, benchmark: b, is_partial: false}]
      - input: ref('int_published_scores')
        rows:
          - {evaluation_id: 1, value: 1, variance: 0, n_questions: 1, is_rate: true}
          - {evaluation_id: 2, value: 0, variance: 0, n_questions: 3, is_rate: true}
    expect: {rows: [{suite: ab, value: 0.25, se: 0.25, n_questions: 4, benchmark_mean: 0.5}]}
