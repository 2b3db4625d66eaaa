{{ scores_at('pass@k', ref('pass_at_k') ~ '(outcomes.n, outcomes.correct, k)') }}
