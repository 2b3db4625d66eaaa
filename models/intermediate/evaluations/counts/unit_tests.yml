unit_tests:
  - name: chances_draw_without_replacement
    description: pass@k is 1 - C(n-c, k) / C(n, k) and pass^k is C(c, k) / C(n, k), as exact fractions.
    model: int_chances
    given:
      - {input: ref('int_evaluations'), rows: [{evaluation_id: 1, ks: [2, 4]}]}
      - input: ref('int_histogram')
        rows: [{evaluation_id: 1, n: 4, correct: 1}, {evaluation_id: 1, n: 4, correct: 2}]
      # The model only names these, so that they are made first.
      - {input: ref('pass_at_k'), format: sql, rows: select 1}
      - {input: ref('g_pass_at_k'), format: sql, rows: select 1}
    expect:
      format: sql
      rows: from (values (4, 1, 2, 1 / 2, 0), (4, 2, 2, 5 / 6, 1 / 6), (4, 1, 4, 1, 0), (4, 2, 4, 1, 0))
        t (n, correct, k, chance_1, chance_2)

  - name: estimates_are_means_over_questions
    description: Three questions score x and one x + 1/2, so by hand the mean is x + 1/8 and the variance 3/64.
    model: int_estimates
    given:
      - {input: ref('int_evaluations'), rows: [{evaluation_id: 1, count_set_id: 1, ks: [2]}]}
      - input: ref('int_histogram')
        rows: [{evaluation_id: 1, n: 4, correct: 1, n_questions: 3},
               {evaluation_id: 1, n: 4, correct: 3, n_questions: 1}]
      - input: ref('int_chances')
        rows: [{n: 4, correct: 1, k: 2, chance_1: 0.5, chance_2: 0},
               {n: 4, correct: 3, k: 2, chance_1: 1, chance_2: 0.5}]
    expect:
      rows:
        - {metric: mean, k: null, value: 0.375, variance: 0.046875, n_questions: 4}
        - {metric: pass@k, k: 2, value: 0.625, variance: 0.046875, n_questions: 4}
        - {metric: pass^k, k: 2, value: 0.125, variance: 0.046875, n_questions: 4}

  - name: tied_answers_share_the_credit_and_no_answer_casts_no_vote
    description: Of A (right), B and two blanks, one sample is right 1 time in 4. Among all four, A ties with B alone.
    model: int_majority_estimates
    given:
      - input: ref('int_evaluations')
        rows: [{count_set_id: 1, evaluation_id: 1, ks: [1, 4], max_samples: 4, is_bounded: true}]
      - {input: ref('int_count_sets'), rows: [{count_set_id: 1, part_ids: [1]}]}
      - {input: ref('int_versions_ranked'), rows: []}
      - input: ref('stg_samples')
        rows: [{part_id: 1, answer: A, score: 1}, {part_id: 1, answer: B, score: 0},
               {part_id: 1, answer: "", score: 0}, {part_id: 1, answer: "", score: 0}]
    expect: {rows: [{k: 1, value: 0.25}, {k: 4, value: 0.5}]}

  - name: a_figures_tolerance_follows_its_rounding
    description: A rounded figure gets half a unit plus 1e-9. A stored float gets 1e-6 of its size, and at least 1e-9.
    model: int_figures
    given:
      - input: ref('stg_figures')
        rows: [{part_id: 1, value: 67, rounding: 0.5}, {part_id: 1, value: -2}, {part_id: 1, value: 0}]
      - {input: ref('scope_parts'), rows: [{part_id: 1, version_id: 1}]}
      - {input: ref('int_versions_ranked'), rows: [{version_id: 1, status: current, is_piece: false}]}
    expect: {rows: [{value: 67, tolerance: 0.500000001}, {value: -2, tolerance: 2.0e-6}, {value: 0, tolerance: 1.0e-9}]}
