models:
  - name: leaderboard
    description: "One row per benchmark, protocol, grader and configuration: its mean score in marts.latest_scores, tested against the leader."
    columns:
      - name: benchmark
        data_type: varchar
        description: '{{ doc("benchmark") }}'
      - name: protocol
        data_type: varchar
        description: '{{ doc("protocol") }}'
      - name: grader
        data_type: varchar
        description: '{{ doc("grader") }}'
      - name: metric
        data_type: varchar
        description: '{{ doc("metric") }}'
      - name: k
        data_type: integer
        description: "The k of the metric; 1 for the mean."
      - name: rank
        data_type: integer
        description: "1 for the best value. Equal values share a rank. Null where it lacks some of the usual questions, or seems to be a percentage among fractions."
      - name: config
        data_type: varchar
        description: '{{ doc("config") }}'
      - name: step
        data_type: bigint
        description: '{{ doc("step") }}'
      - name: n_seeds
        data_type: integer
        description: "How many training seeds are averaged."
      - name: value
        data_type: double
        description: "The mean over seeds and questions."
      - name: se
        data_type: double
        description: "The standard error: for the recipe with several seeds, for the checkpoint with one. Null when unknown."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: basis
        data_type: varchar
        description: '{{ doc("basis") }}'
      - name: leader
        data_type: varchar
        description: "The configuration with the best value."
      - name: diff
        data_type: double
        description: "This one less the leader, on the questions that both have. Null for the leader."
      - name: diff_ci_low
        data_type: double
        description: "The lower end of the 95% interval of diff, unadjusted."
      - name: diff_ci_high
        data_type: double
        description: "The upper end of the 95% interval of diff, unadjusted."
      - name: p_value
        data_type: double
        description: "The two-sided p-value that `compare` gives, unadjusted. Null without a test."
      - name: p_holm
        data_type: double
        description: "p_family after Holm's adjustment for all pairs of configurations, since the leader was picked from them."
      - name: family_size
        data_type: integer
        description: "How many pairs that is."
      - name: is_tied_with_leader
        data_type: boolean
        description: "True for the leader and for those that its test does not put behind (p_holm >= 0.05, or diff is in their favour). Null without a test."
      - name: n_questions
        data_type: integer
        description: "The fewest questions that a seed has. Null when unknown."
      - name: higher_is_better
        data_type: boolean
        description: "Whether the highest value ranks first."
      - name: note
        data_type: varchar
        description: "As in marts.latest_scores, and what is in doubt about a reported figure."
      - name: p_family
        data_type: double
        description: "The p-value that holds in the far tail, unadjusted: with the pool of seed variance, if there is one."
      - name: is_paired
        data_type: boolean
        description: "Whether the test pairs questions, as against using each side's standard error. Null for the leader."
