models:
  - name: int_icl_rejections
    description: "One row per rule that a result of in-context learning broke."
    config: {contract: {enforced: true}}
    columns:
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
      - name: location
        data_type: varchar
        description: "The row or cell."
      - name: run
        data_type: varchar
        description: "The arm and size."
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
      - name: rule
        data_type: varchar
        description: "The name of the rule."
      - name: expected
        data_type: varchar
        description: "What the rule wants."
      - name: observed
        data_type: varchar
        description: "What the file has."
      - name: remedy
        data_type: varchar
        description: "What to do about it."
