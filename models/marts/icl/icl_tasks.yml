models:
  - name: icl_tasks
    description: "One row per arm, size, tokens, suite, task and seed."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, tokens, suite, task, seed]}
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
      - name: task
        data_type: varchar
        description: '{{ doc("icl_task") }}'
      - name: m
        data_type: integer
        description: '{{ doc("icl_m") }}'
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
      - name: value
        data_type: double
        description: '{{ doc("icl_value") }}'
      - name: chance
        data_type: double
        description: '{{ doc("icl_chance") }}'
      - name: n_trials
        data_type: integer
        description: '{{ doc("icl_n_trials") }}'
      - name: basis
        data_type: varchar
        description: '{{ doc("icl_basis") }}'
