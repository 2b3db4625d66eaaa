models:
  - name: reconciliation
    description: "One row per reported figure that can be recomputed, those of rejected evaluations too."
    columns:
      - name: evaluation_id
        data_type: bigint
        description: '{{ doc("evaluation_id") }}'
      - name: slice
        data_type: varchar
        description: "The subset of questions. Null for all of them."
      - name: metric
        data_type: varchar
        description: '{{ doc("metric") }}'
      - name: k
        data_type: integer
        description: '{{ doc("k") }}'
      - name: reported
        data_type: double
        description: "What the file says, as a fraction."
      - name: recomputed
        data_type: double
        description: "What the question rows give."
      - name: agrees
        data_type: boolean
        description: "Whether they agree: within 1e-6 relative, or half the last printed digit."
      - name: reported_as
        data_type: varchar
        description: "The figure's name in the file."
