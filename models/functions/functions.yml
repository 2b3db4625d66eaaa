models:
  - name: pass_at_k
    description: >-
      The unbiased pass@k of one question with c correct among n samples. Null unless 0 <= c <= n and
      1 <= k <= n.
    config: {meta: {parameters: "n, c, k", is_scalar: true}}
  - name: pass_at
    description: >-
      The columns of marts.scores for pass@k at any k, for every evaluation with counts. The value is null
      where a question has fewer than k samples.
    config: {meta: {parameters: k}}
  - name: t_p_value
    description: The two-sided p-value of Student's t, at any positive degrees of freedom.
    config: {meta: {parameters: "t, df", is_scalar: true}}
  - name: t_quantile
    description: The quantile of Student's t at probability p, at any positive degrees of freedom.
    config: {meta: {parameters: "p, df", is_scalar: true}}
