sources:
  - name: raw
    description: Filled before dbt runs. The columns are described in python/evalhouse/warehouse/raw.
    tables:
      - name: attempt_failures
      - name: builds
      - name: figure_failures
      - name: figures
      - name: files
      - name: incumbents
      - name: loads
      - name: model_failures
      - name: parts
      - name: planned_runs
      - name: question_counts
      - name: question_labels
      - name: run_labels
      - name: samples
      - name: settings
      - name: unreadable_files
