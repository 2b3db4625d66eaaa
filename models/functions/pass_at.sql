{{ scores_at('pass@k', ref('pass_at_k') ~ '({n}, {c}, k)') }}
