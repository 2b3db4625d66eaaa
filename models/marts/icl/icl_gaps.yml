models:
  - name: icl_gaps
    description: "One row per pair of arms, size, matched checkpoint, and suite or task: Welch's comparison over seeds."
    data_tests:
      - grain:
          arguments: {columns: [arm_a, arm_b, size, suite, task, tokens_a]}
    columns:
      - name: arm_a
        data_type: varchar
        description: '{{ doc("icl_arm_a") }}'
      - name: arm_b
        data_type: varchar
        description: '{{ doc("icl_arm_b") }}'
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: n_params
        data_type: bigint
        description: '{{ doc("icl_n_params") }}'
      - name: suite
        data_type: varchar
        description: '{{ doc("icl_suite") }}'
      - name: task
        data_type: varchar
        description: '{{ doc("icl_any_task") }}'
      - name: tokens_a
        data_type: bigint
        description: "The tokens that arm_a was trained on."
      - name: tokens_b
        data_type: bigint
        description: "The tokens that arm_b was trained on: within 2%, unless both arms count rounds and match by round."
      - name: round
        data_type: bigint
        description: '{{ doc("icl_round") }}'
      - name: n_seeds_a
        data_type: integer
        description: "The seeds of arm_a."
      - name: n_seeds_b
        data_type: integer
        description: "The seeds of arm_b."
      - name: value_a
        data_type: double
        description: "The mean accuracy of arm_a."
      - name: value_b
        data_type: double
        description: "The mean accuracy of arm_b."
      - name: diff
        data_type: double
        description: "value_a less value_b."
      - name: se
        data_type: double
        description: "The standard error of diff. Null if a side has one seed and no variance to borrow."
      - name: df
        data_type: double
        description: "Welch's degrees of freedom. Null if se is null or 0."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: p_value
        data_type: double
        description: "Two-sided, and not adjusted for the many rows. Null if df is."
      - name: variance_borrowed_for
        data_type: varchar
        description: '{{ doc("icl_variance_borrowed_for") }}'
