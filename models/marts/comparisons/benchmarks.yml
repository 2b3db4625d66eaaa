models:
  - name: benchmarks
    description: "One row per benchmark, with its headline protocol and grader. Overall scores and ranks are made from those. `benchmarks` in evalhouse.yml overrides them."
    columns:
      - name: benchmark
        data_type: varchar
        description: '{{ doc("benchmark") }}'
      - name: protocol
        data_type: varchar
        description: "The protocol that most configurations have. Null when unknown."
      - name: grader
        data_type: varchar
        description: "Likewise, the grader."
      - name: n_questions
        data_type: integer
        description: "The number of its usual questions. Null when unknown."
      - name: higher_is_better
        data_type: boolean
        description: "Whether a higher headline score is better."
      - name: label
        data_type: varchar
        description: "The name to print. By default it is the benchmark's own."
      - name: n_configs
        data_type: integer
        description: "How many configurations have the headline."
      - name: is_rate
        data_type: boolean
        description: "Whether its scores are fractions within [0, 1]."
