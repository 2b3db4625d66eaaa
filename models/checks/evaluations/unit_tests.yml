unit_tests:
  - name: a_figure_is_set_against_the_recomputed_score
    description: The score is 1/2. A tentative figure outside its tolerance of that is another metric, and has no gap.
    model: chk_figures
    given:
      - {input: ref('int_scores'), rows: [{evaluation_id: 1, metric: mean, value: 0.5}]}
      - input: ref('int_figures')
        rows:
          - {evaluation_id: 1, name: firm, metric: mean, value: 0.25, tolerance: 0.125, is_tentative: false}
          - {evaluation_id: 1, name: near, metric: mean, value: 0.625, tolerance: 0.125, is_tentative: true}
          - {evaluation_id: 1, name: far, metric: mean, value: 0.75, tolerance: 0.125, is_tentative: true}
      - {input: ref('int_evaluations'), rows: []}
      - {input: ref('scope_parts'), rows: []}
      - {input: ref('nltower_contract'), rows: []}
    expect:
      rows: [{name: firm, metric: mean, gap: 0.25}, {name: near, metric: mean, gap: 0.125},
             {name: far, metric: far, gap: null}]
