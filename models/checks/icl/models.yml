models:
  - {name: chk_ensemble_cells, description: "One row per cell that has probabilities and targets."}
  - {name: chk_icl_cells, description: "One row per cell of a result file."}
  - name: chk_icl_checkpoints
    description: "One row per checkpoint that a file names, with the count of tokens that all files will know it by."
  - {name: chk_icl_figures, description: "One row per row of headline.csv, tasks.csv and mcurves.csv."}
  - name: gx_ensemble_cells
    description: "Great Expectations, applied to chk_ensemble_cells. One row per rule that a cell's probabilities
      broke."
  - name: gx_icl_cells
    description: "Great Expectations, applied to chk_icl_cells. One row per rule that a cell broke."
  - name: gx_icl_checkpoints
    description: "Great Expectations, applied to chk_icl_checkpoints. One row per rule that a checkpoint broke."
  - name: gx_icl_figures
    description: "Great Expectations, applied to chk_icl_figures. One row per rule that a reported row broke."
