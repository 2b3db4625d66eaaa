select
    benchmark, protocol, grader, rank, config, step, n_seeds, n_questions, value, ci_low, ci_high, p_holm, note,
    case
        when rank is null then 'Not ranked'
        when count(rank) over board = 1 then 'The only result'
        when max(rank) over board = 1 then 'All level'
        when rank = 1 then if(count_if(rank = 1) over board = 1, 'Leader', 'Joint leader')
        when is_tied_with_leader then 'Could be tied'
        when not is_tied_with_leader then 'Behind'
        else 'Not tested'
    end as verdict,
    min(step) over board < max(step) over board as steps_differ
from marts.leaderboard
window board as (partition by benchmark, protocol, grader)
order by rank, config != leader, config
