models:
  - name: schedule
    description: >-
      A reproducible training schedule from the prompt pool: one row per step and prompt. It exists once
      the warehouse holds problems or pass rates.
    config:
      meta:
        parameters: >-
          steps, prompts_per_step := 16, seed := 0, labeller := null, never_solved_share := null,
          source_caps := null
