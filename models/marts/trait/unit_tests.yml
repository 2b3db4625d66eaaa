unit_tests:
  - name: replies_are_averaged_before_prompts
    description: By hand, the prompts score 2 and 6, so the mean is 4 and se 2. With t set to 8, that is 4 ± 16.
    model: trait_scores
    overrides: {macros: {t_values: "select 1 as df, 8e0 as t"}}
    given:
      - {input: ref('stg_trait_values'), rows: [{prompt: p, value: 1}, {prompt: p, value: 3}, {prompt: q, value: 6}]}
      - {input: ref('gx_traits'), rows: []}
      - {input: ref('chk_traits'), rows: []}
    expect: {rows: [{value: 4, se: 2, ci_low: -12, ci_high: 20, n_prompts: 2, is_rate: false}]}
