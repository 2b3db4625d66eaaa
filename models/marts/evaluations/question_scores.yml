models:
  - name: question_scores
    description: "One row per evaluation and question."
    columns:
      - name: evaluation_id
        data_type: bigint
        description: '{{ doc("evaluation_id") }}'
      - name: question
        data_type: varchar
        description: '{{ doc("question") }}'
      - name: "n"
        data_type: integer
        description: "How many samples were scored."
      - name: correct
        data_type: integer
        description: "How many scored exactly 1. Null where scores lie outside [0, 1], or each sums up several samples."
      - name: mean_score
        data_type: double
        description: "The mean score of the samples, with partial credit."
