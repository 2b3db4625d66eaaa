models:
  - name: icl_bpb_accuracy
    description: "One row per headline of a run that has validation losses, with its loss at that point."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, tokens, suite, seed]}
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
      - name: suite
        data_type: varchar
        description: '{{ doc("icl_suite") }}'
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
      - name: value
        data_type: double
        description: '{{ doc("icl_value") }}'
      - name: val_bpb
        data_type: double
        description: "Validation loss in bits per byte. Null before the first validation and after the last."
      - name: bpb_tokens
        data_type: bigint
        description: "The tokens of the validation that was used. Null if none is within 2%."
      - name: is_interpolated
        data_type: boolean
        description: "Whether val_bpb lies on the line, in log tokens, between the validations on either side."
