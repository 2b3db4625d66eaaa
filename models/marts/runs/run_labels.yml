models:
  - name: run_labels
    description: "One row per run and label."
    columns:
      - name: run
        data_type: varchar
        description: '{{ doc("run") }}'
      - name: label
        data_type: varchar
        description: "The label's name, in lower case."
      - name: value
        data_type: varchar
        description: "Its value, as written."
