models:
  - name: evaluations
    description: "One row per published evaluation: one checkpoint on one benchmark."
    data_tests:
      - grain:
          arguments: {columns: [evaluation_id]}
    columns:
      - name: evaluation_id
        data_type: bigint
        description: '{{ doc("evaluation_id") }}'
      - name: run
        data_type: varchar
        description: '{{ doc("run") }}'
      - name: config
        data_type: varchar
        description: '{{ doc("config") }}'
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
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
      - name: n_questions
        data_type: integer
        description: '{{ doc("n_questions") }}'
      - name: n_samples
        data_type: integer
        description: "The fewest samples that a question has. Null when unknown."
      - name: is_partial
        data_type: boolean
        description: "Whether it was cancelled, lacks a shard, or has a strict subset of the questions of its configuration's others."
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
      - name: location
        data_type: varchar
        description: "The row or line within the file. Null for a whole file."
      - name: has_counts
        data_type: boolean
        description: "Whether it has question rows, and not only reported figures."
      - name: benchmark_name
        data_type: varchar
        description: "The benchmark's longer name, where the file gives one."
      - name: temperature
        data_type: double
        description: "The sampling temperature; 0 for greedy. Null when unknown."
      - name: max_tokens
        data_type: integer
        description: "The cap on generated tokens. Null when unknown."
      - name: recorded_at
        data_type: timestamp
        description: "When it was run (UTC), by the file or its name. Null when unknown."
      - name: higher_is_better
        data_type: boolean
        description: "False where any file or option says that less is better for this benchmark and grader."
