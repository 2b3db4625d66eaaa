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
