models:
  - {name: int_published, description: "One row per evaluation that passed every check. Nothing else reaches a mart."}
  - name: int_published_scores
    description: "One row per published evaluation, slice, metric and k. A computed value wins over a reported one."
  - name: int_reported_scores
    description: "One row per published evaluation, slice, metric and k that is known only as a reported figure."
