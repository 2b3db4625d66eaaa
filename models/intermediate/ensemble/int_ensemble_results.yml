models:
  - name: int_ensemble_results
    description: "One row per cell and seed that has probabilities, and one with no seed for each ensemble of several."
    config: {contract: {enforced: true}}
    columns:
      - name: ensemble_id
        data_type: ubigint
        description: "The cell's probabilities and targets. Null while it has no targets."
      - name: block_id
        data_type: bigint
        description: "The seed's probabilities."
      - name: target_set_id
        data_type: bigint
        description: "Its targets, where another file holds them."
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
      - name: n_trials
        data_type: integer
        description: '{{ doc("icl_n_trials") }}'
      - name: acc
        data_type: double
        description: '{{ doc("icl_acc") }}'
      - name: acc_mean
        data_type: double
        description: '{{ doc("icl_acc_mean") }}'
      - name: p_correct
        data_type: double
        description: '{{ doc("icl_p_correct") }}'
      - name: is_rounded
        data_type: boolean
        description: "Whether the probabilities have less than 32 bits of precision."
      - name: standing
        data_type: varchar
        description: "good, rejected, or waiting for targets."
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
