models:
  - name: difficulty
    description: >-
      How often each question is solved by the last checkpoints of the runs and configurations whose names
      match.
    config:
      meta:
        parameters: "name := '*', benchmark := null, all_steps := false"
  - name: clustered_scores
    description: >-
      Each evaluation's score, with an error that takes questions with one value of this label as a cluster.
    config:
      meta:
        parameters: "label, k := 1, metric := null"
  - name: g_pass_at_k
    description: >-
      The chance that at least max(1, ceil(tau k)) of k samples drawn from n, with c correct, are correct.
    config:
      meta:
        parameters: "n, c, k, tau"
        is_scalar: true
  - name: g_pass_at
    description: >-
      The columns of marts.scores for G-Pass@k at the threshold tau, for every evaluation with counts.
    config:
      meta:
        parameters: "k, tau"
  - name: pass_forecast
    description: >-
      Each evaluation's pass@k beyond its n samples, with an interval that assumes no shape. Null past `reach` times n,
      and `reach` is at most 16. Up to n it is pass_at's.
    config: {meta: {parameters: "k, reach := 4"}}
  - name: question_quality
    description: >-
      For each question of a benchmark, how its score goes with the models' scores on the others. It flags those that
      weaker models solve more often.
    config: {meta: {parameters: "benchmark, protocol := null"}}
