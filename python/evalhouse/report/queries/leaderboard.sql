select
    benchmark, protocol, grader, rank, config, step, n_seeds, value, ci_low, ci_high, p_holm,
    case
        when config = leader then 'Leader'
        when is_tied_with_leader then 'Could be tied'
        when not is_tied_with_leader then 'Behind'
        else 'Not tested'
    end as verdict
from marts.leaderboard
order by rank, config != leader, config
