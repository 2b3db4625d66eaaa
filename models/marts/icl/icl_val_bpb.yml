models:
  - name: icl_val_bpb
    description: "One row per arm, size, seed and validation."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, seed, tokens]}
    columns:
      - name: arm
        data_type: varchar
        description: '{{ doc("icl_arm") }}'
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: seed
        data_type: varchar
        description: "The training seed. Null for a mean over seeds, as in sp_bpb.csv."
      - name: tokens
        data_type: bigint
        description: "The tokens trained on: a count, to the nearest 100,000 where only a table gives it."
      - name: step
        data_type: bigint
        description: "The training step. Null where only a table gives the row."
      - name: val_bpb
        data_type: double
        description: "Validation loss in bits per byte. Null where the run logged no finite loss."
      - name: lr
        data_type: double
        description: "The run's peak learning rate. Null when unknown."
      - name: basis
        data_type: varchar
        description: "computed where the training log has it, or reported by a table."
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
