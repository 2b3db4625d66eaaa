models:
  - name: question_labels
    description: "One row per benchmark, question and label."
    columns:
      - name: benchmark
        data_type: varchar
        description: '{{ doc("benchmark") }}'
      - name: question
        data_type: varchar
        description: '{{ doc("question") }}'
      - name: label
        data_type: varchar
        description: "The label's name, in lower case."
      - name: value
        data_type: varchar
        description: "Its value, as written."
