unit_tests:
  - name: the_zero_variance_chance_is_beta_binomial
    description: Two samples from Beta(a, b) agree with chance (a (a+1) + b (b+1)) / ((a+b) (a+b+1)), by hand.
    model: pool_prompts
    given:
      - {input: ref('stg_pool_pass_rates'), rows: [{problem: p, n: 1, correct: 0}, {problem: q, n: 2, correct: 1}]}
      - {input: ref('stg_settings'), rows: [{key: pool, value: '{"group_size": 2}'}]}
      - {input: ref('int_pool_problems'), rows: []}
      - {input: ref('pool_contamination'), rows: []}
      - {input: ref('gx_pool'), rows: []}
      - {input: ref('chk_pool'), rows: []}
    # dbt compares floats exactly, and lgamma is not exact. So a result within 1e-12 of the fraction stands for it.
    expect:
      format: sql
      rows: |
        select actual.* replace (
            if(abs(zero_variance_chance - chance) < 1e-12, zero_variance_chance, chance) as zero_variance_chance
        )
        from (values ('p', 3 / 4), ('q', 5 / 8)) as exact (problem, chance)
        left join dbt_internal_unit_test_actual as actual on exact.problem = actual.problem
