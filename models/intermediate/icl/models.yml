models:
  - name: int_ensemble_members
    description: "One row per cell and seed that has probabilities, with its name and its targets, wherever those came
      from."
  - name: int_ensemble_results
    description: "One row per seed that has probabilities, and one for each ensemble, with its scores and whether it is
      good, rejected or waiting for targets."
  - name: int_ensemble_scores
    description: "One row per seed of an ensemble, and one for the ensemble. The only model that reads probabilities."
  - name: int_icl_conflicts
    description: "One row per score that is rejected because another file, or its own cells, give another value."
  - {name: int_icl_findings, description: "One row per doubt about results of in-context learning."}
  - name: int_icl_losses
    description: "One row per validation of a training run: from its log, from a reported table, or both."
  - name: int_icl_means
    description: "One row per checkpoint and task, and per suite with a null task: the mean and variance over its
      seeds."
  - name: int_icl_points
    description: "One row per figure of the three tables (headline, tasks, mcurves): from cells, from a reported table,
      or both."
  - name: int_icl_scores
    description: "One row per cell and seed that any file scores, and one for each ensemble, with what becomes of it."
