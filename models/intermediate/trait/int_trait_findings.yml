models:
  - name: int_trait_findings
    description: "One row per doubt about a file of traits."
    config:
      contract: {enforced: true}
    columns:
      - name: rule
        data_type: varchar
        description: "What is in doubt."
      - name: message
        data_type: varchar
        description: "The doubt."
      - name: remedy
        data_type: varchar
        description: "What to do."
