sources:
  - name: raw
    description: Filled before dbt runs. The columns are described in python/evalhouse/warehouse/raw.
    tables:
      - name: attempt_failures
      - name: builds
      - name: external_counts
      - name: figure_failures
      - name: figures
      - name: files
      - name: incumbents
      - name: judge_failures
      - name: judge_verdicts
      - name: loads
      - name: model_failures
      - name: parts
      - name: planned_runs
      - name: pool_failures
      - name: pool_pass_rates
      - name: pool_problems
      - name: question_counts
      - name: question_labels
      - name: run_labels
      - name: samples
      - name: settings
      - name: trait_failures
      - name: trait_values
      - name: unreadable_files
