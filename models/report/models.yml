models:
  - name: dry_run_names
    description: "One row per file and evaluation in scope, with its final names. Only a dry run fills it."
  - name: curve_points
    description: "One row per point of a learning curve: the mean over seeds (a null run), and each of several seeds."
  - name: icl_ensemble_gains
    description: "One row per checkpoint, against its mean seed and its best: the ensemble's gain, averaged over cells."
  - {name: icl_mcurve_means, description: "One row per checkpoint, task and number of examples, over its seeds."}
  - name: icl_point_names
    description: "One row per checkpoint, named for its point in training. Arms that count rounds meet by round, and
      meet the others where their tokens match."
  - name: leaf_runs
    description: "One row per name with a parent, no child and a whole result. A configuration stands for its runs."
  - name: screened_benchmarks
    description: "One row per benchmark with the question rows of enough models for question_quality to flag any."
