models:
  - name: suite_scores
    description: "One row per run, step, suite, protocol, grader, metric and k, where the run has every benchmark of the suite."
    data_tests:
      - grain:
          arguments: {columns: [run, step, suite, protocol, grader, metric, k], in_scope: true}
    columns:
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
      - name: suite
        data_type: varchar
        description: "Several benchmarks taken as one, as named in evalhouse.yml."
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
        description: '{{ doc("value") }}'
      - name: se
        data_type: double
        description: '{{ doc("se") }}'
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: n_questions
        data_type: integer
        description: '{{ doc("n_questions") }}'
      - name: basis
        data_type: varchar
        description: '{{ doc("basis") }}'
      - name: n_benchmarks
        data_type: integer
        description: "How many benchmarks the suite has."
      - name: benchmark_mean
        data_type: double
        description: "The mean in which each benchmark, and not each question, counts once."
      - name: weighting
        data_type: varchar
        description: "What counts once in value: `questions`, or `benchmarks` where reported figures do not give their numbers of questions."
