models:
  - name: icl_reconciliation
    description: "One row per reported figure of in-context learning that can be recomputed."
    columns:
      - name: kind
        data_type: varchar
        description: "The table that reports it (headline, tasks, mcurves, valbpb), or cell or ensemble for a result file's acc."
      - name: arm
        data_type: varchar
        description: '{{ doc("icl_arm") }}'
      - name: size
        data_type: varchar
        description: '{{ doc("icl_size") }}'
      - name: tokens
        data_type: bigint
        description: '{{ doc("icl_tokens") }}'
      - name: suite
        data_type: varchar
        description: "The suite. Null for other kinds than headline, tasks and mcurves."
      - name: task
        data_type: varchar
        description: "The task. Null for other kinds than tasks and mcurves."
      - name: m
        data_type: integer
        description: '{{ doc("icl_m") }}'
      - name: seed
        data_type: varchar
        description: '{{ doc("seed") }}'
      - name: reported
        data_type: double
        description: "What the file says."
      - name: recomputed
        data_type: double
        description: "What the cells, the log or the probabilities give."
      - name: agrees
        data_type: boolean
        description: "Whether they agree within the table's rounding."
      - name: source_file
        data_type: varchar
        description: '{{ doc("source_file") }}'
      - name: location
        data_type: varchar
        description: "The row or cell within the file."
