models:
  - name: icl_gap_slopes
    description: "One row per pair of arms, point of training, and suite or task: the least-squares line of the gap against log size."
    data_tests:
      - grain:
          arguments: {columns: [arm_a, arm_b, suite, task, tokens_a, round]}
    columns:
      - name: arm_a
        data_type: varchar
        description: '{{ doc("icl_arm_a") }}'
      - name: arm_b
        data_type: varchar
        description: '{{ doc("icl_arm_b") }}'
      - name: suite
        data_type: varchar
        description: '{{ doc("icl_suite") }}'
      - name: task
        data_type: varchar
        description: '{{ doc("icl_any_task") }}'
      - name: tokens_a
        data_type: bigint
        description: "The tokens that arm_a was trained on; the most, where sizes differ."
      - name: round
        data_type: bigint
        description: '{{ doc("icl_round") }}'
      - name: n_sizes
        data_type: integer
        description: "How many sizes the line runs through."
      - name: slope
        data_type: double
        description: "The change in the gap for ten times the parameters."
      - name: se
        data_type: double
        description: "Its standard error, from the scatter about the line. Null for two sizes."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: p_value
        data_type: double
        description: "Two-sided, against a slope of 0. Null if the interval is."
