models:
  - name: pool_summary
    description: "One row per run with pass rates and source of the pool, and one for the whole pool."
    columns:
      - name: run
        data_type: varchar
        description: "The model whose pass rates these are. Null when there are none."
      - name: source
        data_type: varchar
        description: "The source. Null for the whole pool, or when it is unknown."
      - name: is_total
        data_type: boolean
        description: "Whether this row is the whole pool."
      - name: n_problems
        data_type: integer
        description: "All problems. The next seven counts add up to it."
      - name: n_band
        data_type: integer
        description: "Problems with a pass rate within the band."
      - name: n_never_solved
        data_type: integer
        description: "Problems with no correct sample."
      - name: n_always_solved
        data_type: integer
        description: "Problems with no wrong sample."
      - name: n_off_band
        data_type: integer
        description: "Problems that were sometimes solved, but lie outside the band."
      - name: n_duplicate
        data_type: integer
        description: "Problems that repeat an earlier one."
      - name: n_contaminated
        data_type: integer
        description: "Problems that match a benchmark's."
      - name: n_unmatched
        data_type: integer
        description: "Problems with no pass rate, and pass rates with no problem."
      - name: mean_pass_rate
        data_type: double
        description: "The mean over the problems of the first four counts. Null if there are none."
      - name: zero_variance_share
        data_type: double
        description: "The expected share of groups with no variance, were those problems drawn evenly."
      - name: scheduled_zero_variance_share
        data_type: double
        description: "The same for one draw by weight with the never-solved share, before caps. Null with an empty band."
