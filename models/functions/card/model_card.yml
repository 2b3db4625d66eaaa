models:
  - name: model_card
    description: >-
      The table of a model card for a list of runs or configurations and their ancestors: one row per run and
      measure, with its interval and its test against the run's parent and its base.
    config:
      meta:
        parameters: >-
          names, baseline := null, at_step := null, benchmarks := null, slices := null,
          metrics := ['mean', 'pass@k', 'mean_tokens', 'cap_rate'], protocols := null, graders := null
