models:
  - name: pool_prompts
    description: "One row per run with pass rates and problem of the training pool."
    data_tests:
      - grain:
          arguments: {columns: [run, source, problem]}
    columns:
      - name: run
        data_type: varchar
        description: "The model whose pass rates these are. Null when there are none."
      - name: source
        data_type: varchar
        description: "The problem's source, or else its file's name. Null when only pass rates are known."
      - name: problem
        data_type: varchar
        description: "The problem's id."
      - name: level
        data_type: varchar
        description: "Its level. Null when it has none."
      - name: subject
        data_type: varchar
        description: "Its subject. Null when it has none."
      - name: n
        data_type: integer
        description: "The samples drawn. Null when this run has no pass rate for it."
      - name: correct
        data_type: integer
        description: "How many of them were correct."
      - name: pass_rate
        data_type: double
        description: "correct / n."
      - name: status
        data_type: varchar
        description: "The first that applies of contaminated, duplicate, unknown_problem, unlabelled, never_solved, always_solved, band and off_band."
      - name: weight
        data_type: double
        description: "p(1 - p) + weight_floor in the band, and 0 outside it."
      - name: zero_variance_chance
        data_type: double
        description: "The chance that a group of group_size new samples is all right or all wrong. Null with no pass rate."
      - name: mean_tokens
        data_type: double
        description: "The mean length of the samples. Null when unknown."
      - name: cap_rate
        data_type: double
        description: "The share of the samples that hit the token cap. Null when unknown."
      - name: duplicate_of
        data_type: varchar
        description: "The id of the earlier problem with the same wording, if there is one."
