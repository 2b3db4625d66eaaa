models:
  - name: int_icl_findings
    description: "One row per doubt about results of in-context learning."
    config: {contract: {enforced: true}}
    columns:
      - name: rule
        data_type: varchar
        description: "The kind of doubt."
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
      - name: message
        data_type: varchar
        description: "What was seen."
      - name: remedy
        data_type: varchar
        description: "What to do about it."
