models:
  - name: int_run_labels
    description: "One row per run and label. A table of labels wins over columns beside results. Where the files of one
      kind disagree, the value is null."
  - {name: int_runs, description: "One row per run that is published or planned."}
