unit_tests:
  - name: an_ensemble_averages_probabilities_before_the_argmax
    description: In trial 1 both seeds are wrong and their mean is right. In trial 2 it ties, and the lower token wins.
    model: int_ensemble_scores
    overrides: {macros: {is_incremental: false}}
    given:
      - {input: ref('int_ensemble_members'), rows: [{ensemble_id: 1, block_id: 1}, {ensemble_id: 1, block_id: 2}]}
      - input: ref('stg_ensemble_probs')
        rows:
          - {block_id: 1, trial: 1, position: 0, target: 1, wide: [0.5, 0.375, 0.125, 0]}
          - {block_id: 2, trial: 1, position: 0, target: 1, wide: [0, 0.375, 0.125, 0.5]}
          - {block_id: 1, trial: 2, position: 0, target: 1, wide: [0.75, 0.25, 0, 0]}
          - {block_id: 2, trial: 2, position: 0, target: 1, wide: [0.25, 0.75, 0, 0]}
      - {input: ref('stg_ensemble_targets'), rows: []}
    expect:
      rows: [{block_id: 1, acc: 0, p_correct: 0.3125}, {block_id: 2, acc: 0.5, p_correct: 0.5625},
             {block_id: null, acc: 0.5, p_correct: 0.4375}]
