unit_tests:
  - name: a_slice_weighs_its_questions_equally
    description: Questions with 6 of 6 and 0 of 2 give 1/2, where their samples would give 3/4. A head is the first few.
    model: int_slice_estimates
    given:
      - {input: ref('int_slicings'), rows: [{evaluation_id: 1, count_set_id: 1, heads: [1], labelled_benchmark: b}]}
      - input: ref('all_counts')
        rows:
          - {count_set_id: 1, position: 0, question: p, n: 6, correct: 6}
          - {count_set_id: 1, position: 1, question: q, n: 2, correct: 0}
      - input: ref('benchmark_slices')
        rows: [{benchmark: b, slice: both, question: p}, {benchmark: b, slice: both, question: q},
               {benchmark: b, slice: hard, question: q}]
      - {input: ref('int_chances'), rows: []}
    expect: {rows: [{slice: both, value: 0.5}, {slice: hard, value: 0}, {slice: head1, value: 1}]}
