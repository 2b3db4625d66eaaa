models:
  - name: dry_run_names
    description: "One row per file and evaluation in scope, with its final names. Only a dry run fills it."
