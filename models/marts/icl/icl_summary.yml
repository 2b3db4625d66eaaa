models:
  - name: icl_summary
    description: "One row per arm, size, tokens and suite: the mean headline of its seeds, with a t interval."
    data_tests:
      - grain:
          arguments: {columns: [arm, size, tokens, suite]}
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
      - name: n_seeds
        data_type: integer
        description: '{{ doc("icl_n_seeds") }}'
      - name: value
        data_type: double
        description: '{{ doc("icl_value") }}'
      - name: half_width
        data_type: double
        description: "Half the 95% interval, before it is clipped to [0, 1]. Null for one seed."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: chance
        data_type: double
        description: '{{ doc("icl_chance") }}'
      - name: seed_min
        data_type: double
        description: "The lowest seed's headline."
      - name: seed_max
        data_type: double
        description: "The highest seed's headline."
      - name: round
        data_type: bigint
        description: '{{ doc("icl_round") }}'
      - name: n_params
        data_type: bigint
        description: '{{ doc("icl_n_params") }}'
      - name: basis
        data_type: varchar
        description: '{{ doc("icl_basis") }}'
