models:
  - name: seed_means
    description: "One row per configuration, step, benchmark, protocol, grader, metric and k. Each trained model is scored first; then the seeds are averaged."
    columns:
      - name: config
        data_type: varchar
        description: '{{ doc("config") }}'
      - name: step
        data_type: bigint
        description: '{{ doc("step") }}'
      - name: benchmark
        data_type: varchar
        description: '{{ doc("benchmark") }}'
      - name: protocol
        data_type: varchar
        description: '{{ doc("protocol") }}'
      - name: grader
        data_type: varchar
        description: '{{ doc("grader") }}'
      - name: metric
        data_type: varchar
        description: '{{ doc("metric") }}'
      - name: k
        data_type: integer
        description: '{{ doc("k") }}'
      - name: value
        data_type: double
        description: "The mean over seeds. Null unless every expected seed has this step."
      - name: partial_value
        data_type: double
        description: "The mean over the seeds that are present."
      - name: n_seeds
        data_type: integer
        description: "How many seeds are present."
      - name: n_seeds_expected
        data_type: integer
        description: "How many seeds are declared or planned; else how many the configuration has anywhere."
      - name: se_questions
        data_type: double
        description: "The standard error for these very checkpoints, from questions alone. Null where it is unknown, as when the seeds' questions can't be paired."
      - name: se
        data_type: double
        description: "The standard error for the recipe, from questions and seeds. Null with one seed, or when value is."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: seed_min
        data_type: double
        description: "The lowest seed's value."
      - name: seed_max
        data_type: double
        description: "The highest seed's value."
      - name: pooled_se
        data_type: double
        description: "The standard error for the recipe, if its seeds vary as those of the other configurations at this step do. One seed has it too. Null without a pool."
      - name: pooled_ci_low
        data_type: double
        description: "The lower end of that 95% interval."
      - name: pooled_ci_high
        data_type: double
        description: "Its upper end."
      - name: pool_df
        data_type: integer
        description: "The pool's degrees of freedom: each configuration's seeds less one, summed. Below 12 it is rough. Null unless three configurations have several seeds."
