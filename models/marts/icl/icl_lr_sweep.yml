models:
  - name: icl_lr_sweep
    description: "One row per size and learning rate that was tried or chosen."
    data_tests:
      - grain:
          arguments: {columns: [size, lr]}
    columns:
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: lr
        data_type: double
        description: "The learning rate."
      - name: n_seeds
        data_type: integer
        description: "How many seeds tried it. Null if it was only chosen."
      - name: tokens
        data_type: bigint
        description: "The tokens at its last validation. Null if it was only chosen."
      - name: val_bpb
        data_type: double
        description: "The mean of its last two validation losses, in bits per byte. Null if it diverged or was only chosen."
      - name: best_lr
        data_type: double
        description: "The size's rate with the lowest val_bpb; the lower of equals. Null without a sweep."
      - name: chosen_lr
        data_type: double
        description: "The size's rate in lr.json. Null without one, or where two such files disagree."
      - name: is_best
        data_type: boolean
        description: "Whether lr is best_lr. Null if that is."
      - name: is_chosen
        data_type: boolean
        description: "Whether lr is chosen_lr. Null if that is."
