models:
  - name: trait_scores
    description: "One row per run, step, set of prompts and trait: its rate or its mean over prompts."
    data_tests:
      - grain:
          arguments: {columns: [run, step, benchmark, trait]}
    columns:
      - name: run
        data_type: varchar
        description: '{{ doc("run") }}'
      - name: step
        data_type: bigint
        description: '{{ doc("step") }}'
      - name: benchmark
        data_type: varchar
        description: "The set of prompts. The file's name, unless a column or an option gives it."
      - name: trait
        data_type: varchar
        description: "What was noted of each reply, such as a catchphrase or its length in words."
      - name: is_rate
        data_type: boolean
        description: "Whether every value lies within [0, 1]."
      - name: value
        data_type: double
        description: "The mean over prompts, after the replies to each prompt are averaged."
      - name: se
        data_type: double
        description: "The standard error over prompts. Null for one prompt."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: n_prompts
        data_type: integer
        description: "The prompts that have a value."
