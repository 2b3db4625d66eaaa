models:
  - name: icl_cells
    description: "One row per arm, size, tokens, section, cell and seed."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, tokens, section, cell, seed]}
    columns:
      - name: arm
        data_type: varchar
        description: '{{ doc("icl_arm") }}'
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: tokens
        data_type: bigint
        description: '{{ doc("icl_tokens") }}'
      - name: section
        data_type: varchar
        description: '{{ doc("icl_section") }}'
      - name: cell
        data_type: varchar
        description: '{{ doc("icl_cell") }}'
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
      - name: task
        data_type: varchar
        description: "The first part of the tag. The raw suite's reverse is palin."
      - name: m
        data_type: integer
        description: '{{ doc("icl_m") }}'
      - name: n_trials
        data_type: integer
        description: "How many trials are behind acc: for a control cell, half of what its file says."
      - name: chance
        data_type: double
        description: '{{ doc("icl_chance") }}'
      - name: acc
        data_type: double
        description: '{{ doc("icl_acc") }}'
      - name: acc_mean
        data_type: double
        description: '{{ doc("icl_acc_mean") }}'
      - name: p_correct
        data_type: double
        description: '{{ doc("icl_p_correct") }}'
      - name: pred_in_input
        data_type: double
        description: "How often the prediction is one of the query's bytes. Null where it was not measured."
      - name: acc_decoupled
        data_type: double
        description: "The accuracy when an unrelated query is shown. Null but for control cells."
      - name: pred_is_other_query_byte
        data_type: double
        description: "How often the prediction is a wrong byte of the query. Null but for control cells."
      - name: acc_within_4
        data_type: double
        description: "How often the prediction is within 4 of the target. Null but for control cells."
      - name: mae
        data_type: double
        description: "The mean distance from prediction to target, in byte values. Null but for control cells."
      - name: basis
        data_type: varchar
        description: '{{ doc("icl_cell_basis") }}'
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
