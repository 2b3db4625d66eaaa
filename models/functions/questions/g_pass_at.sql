{{ scores_at('G-Pass@k', ref('g_pass_at_k') ~ '(outcomes.n, outcomes.correct, k, tau)') }}
