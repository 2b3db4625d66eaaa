models:
  - name: icl_warm_starts
    description: "One row per checkpoint of a warm start, and suite or task, beside its starting point and training from scratch."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, tokens, suite, task]}
    columns:
      - name: arm
        data_type: varchar
        description: '{{ doc("icl_arm") }}'
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: tokens
        data_type: bigint
        description: "The tokens trained on since the warm start."
      - name: suite
        data_type: varchar
        description: '{{ doc("icl_suite") }}'
      - name: task
        data_type: varchar
        description: '{{ doc("icl_any_task") }}'
      - name: n_seeds
        data_type: integer
        description: '{{ doc("icl_n_seeds") }}'
      - name: value
        data_type: double
        description: '{{ doc("icl_value") }}'
      - name: start_arm
        data_type: varchar
        description: "The arm that it began from."
      - name: start_tokens
        data_type: bigint
        description: "The tokens spent before the warm start. Null without that checkpoint."
      - name: start_value
        data_type: double
        description: "The mean accuracy of start_arm's seeds at that point. Null without it."
      - name: scratch_arm
        data_type: varchar
        description: "The arm that had the same training from scratch."
      - name: scratch_tokens
        data_type: bigint
        description: "The tokens of its matched checkpoint. Null if none is within 2%."
      - name: scratch_value
        data_type: double
        description: "The mean accuracy of that checkpoint."
      - name: diff
        data_type: double
        description: "value less scratch_value."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: variance_borrowed_for
        data_type: varchar
        description: '{{ doc("icl_variance_borrowed_for") }}'
