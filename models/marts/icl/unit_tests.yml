unit_tests:
  - name: a_summary_has_students_interval_over_seeds
    description: By hand, t √(v/S) with t set to 2 and 8. The interval is clipped and the half-width is not.
    model: icl_summary
    overrides: {macros: {t_values: "from (values (1, 8e0), (3, 2e0)) t (df, t)"}}
    given:
      - input: ref('int_icl_means')
        rows: [{n_seeds: 4, mean: 0.5, seed_variance: 0.0625}, {n_seeds: 2, mean: 0.5, seed_variance: 0.125},
               {n_seeds: 1, mean: 0.5}]
    expect:
      rows:
        - {n_seeds: 4, half_width: 0.25, ci_low: 0.25, ci_high: 0.75}
        - {n_seeds: 2, half_width: 2, ci_low: 0, ci_high: 1}
        - {n_seeds: 1, half_width: null, ci_low: null, ci_high: null}

  - name: a_gap_is_welchs_between_checkpoints_of_like_tokens
    description: By hand, se = √(1/16 / 4 + 0 / 2) with 3 degrees of freedom, and t is set to 2. Arm c is too far on.
    model: icl_gaps
    overrides: {macros: {t_values: "select 3 as df, 2e0 as t", t_p_value: "null"}}
    given:
      - input: ref('int_icl_means')
        rows:
          - {arm: a, tokens: 100, n_seeds: 4, mean: 0.5, seed_variance: 0.0625}
          - {arm: b, tokens: 101, n_seeds: 2, mean: 0.25, seed_variance: 0}
          - {arm: c, tokens: 110, n_seeds: 2, mean: 0.25, seed_variance: 0}
    expect:
      rows:
        - {arm_a: a, arm_b: b, diff: 0.25, se: 0.125, df: 3, ci_low: 0, ci_high: 0.5}
        - {arm_a: b, arm_b: a, diff: -0.25, se: 0.125, df: 3, ci_low: -0.5, ci_high: 0}
