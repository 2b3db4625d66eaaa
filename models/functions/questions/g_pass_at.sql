{{ scores_at('G-Pass@k', ref('g_pass_at_k') ~ '({n}, {c}, k, tau)') }}
