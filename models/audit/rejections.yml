models:
  - name: rejections
    description: "One row per broken rule. What broke it reaches no mart."
    columns:
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
      - name: location
        data_type: varchar
        description: "The row or line within the file. Null for a whole file."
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
      - name: rule
        data_type: varchar
        description: "The name of the rule."
      - name: expected
        data_type: varchar
        description: "What the rule wants."
      - name: observed
        data_type: varchar
        description: "What the file has."
      - name: message
        data_type: varchar
        description: "All of this, as one line."
      - name: remedy
        data_type: varchar
        description: "What to do about it."
