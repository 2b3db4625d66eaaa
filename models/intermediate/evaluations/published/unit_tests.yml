unit_tests:
  - name: a_subset_of_the_configurations_questions_is_partial
    description: Evaluation 2 has some questions of 1, while 3 has others and 4 is of another configuration.
    model: int_published
    given:
      - input: ref('int_evaluations')
        rows:
          - {evaluation_id: 1, config: a, count_set_id: 1, question_set_id: 1, n_questions: 2}
          - {evaluation_id: 2, config: a, count_set_id: 2, question_set_id: 2, n_questions: 1}
          - {evaluation_id: 3, config: a, count_set_id: 3, question_set_id: 3, n_questions: 1}
          - {evaluation_id: 4, config: b, count_set_id: 2, question_set_id: 2, n_questions: 1}
      - input: ref('all_counts')
        rows: [{count_set_id: 1, question: p}, {count_set_id: 1, question: q},
               {count_set_id: 2, question: p}, {count_set_id: 3, question: r}]
      - {input: ref('gx_figures'), rows: []}
      - {input: ref('chk_figures'), rows: []}
      - {input: ref('int_versions_ranked'), rows: []}
    expect:
      rows: [{evaluation_id: 1, is_partial: false}, {evaluation_id: 2, is_partial: true},
             {evaluation_id: 3, is_partial: false}, {evaluation_id: 4, is_partial: false}]
