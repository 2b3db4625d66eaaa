models:
  - name: findings
    description: "One row per doubt worth a look. The columns of its subject that do not apply are null."
    columns:
      - name: rule
        data_type: varchar
        description: "The kind of doubt."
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
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
      - name: message
        data_type: varchar
        description: "What was seen."
      - name: remedy
        data_type: varchar
        description: "What to do about it."
