unit_tests:
  - name: a_set_that_lacks_a_usual_question_is_unusual
    description: Most configurations have set 1. Set 2 has more, 3 is as large but lacks q, and 4 is smaller.
    model: benchmark_unusual_sets
    given:
      - input: ref('all_evaluations')
        rows:
          - &usual {config: a, set_key: 1, question_set_id: 1, count_set_id: 1, n_questions: 2,
                    has_ids: true, is_partial: false}
          - {<<: *usual, config: b}
          - {<<: *usual, config: c, set_key: 2, question_set_id: 2, count_set_id: 2, n_questions: 3}
          - {<<: *usual, config: d, set_key: 3, question_set_id: 3, count_set_id: 3}
          - {<<: *usual, config: e, set_key: 4, question_set_id: 4, count_set_id: 4, n_questions: 1}
      - input: ref('all_counts')
        rows: [{count_set_id: 1, question: p}, {count_set_id: 1, question: q},
               {count_set_id: 2, question: p}, {count_set_id: 2, question: q}, {count_set_id: 2, question: r},
               {count_set_id: 3, question: p}, {count_set_id: 3, question: r}, {count_set_id: 4, question: p}]
    expect: {rows: [{set_key: 3, n_usual: 2}, {set_key: 4, n_usual: 2}]}
