models:
  - name: int_judge_findings
    description: "One row per doubt about a judge's verdicts."
    config:
      contract: {enforced: true}
    columns:
      - name: rule
        data_type: varchar
        description: "What is in doubt."
      - name: run
        data_type: varchar
        description: '{{ doc("run") }}'
      - name: message
        data_type: varchar
        description: "The doubt."
      - name: remedy
        data_type: varchar
        description: "What to do."
