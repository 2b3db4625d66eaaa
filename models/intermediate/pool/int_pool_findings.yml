models:
  - name: int_pool_findings
    description: "One row per doubt about the prompt pool."
    config:
      contract: {enforced: true}
    columns:
      - name: rule
        data_type: varchar
        description: "What is in doubt."
      - name: run
        data_type: varchar
        description: '{{ doc("run") }}'
      - name: benchmark
        data_type: varchar
        description: '{{ doc("benchmark") }}'
      - name: message
        data_type: varchar
        description: "The doubt."
      - name: remedy
        data_type: varchar
        description: "What to do."
