models:
  - name: icl_headline
    description: "One row per arm, size, tokens, suite and seed: the plain mean of the suite's tasks, where the seed has them all."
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
      - name: chance
        data_type: double
        description: '{{ doc("icl_chance") }}'
      - name: basis
        data_type: varchar
        description: '{{ doc("icl_basis") }}'
