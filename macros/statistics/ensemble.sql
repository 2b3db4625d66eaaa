{#
    A query that scores each seed and their ensemble from probabilities. `members` has a row per seed of an
    ensemble: ensemble_id, block_id, target_set_id. The result has a row for each, and one with a null
    block_id for the ensemble.

    The ensemble is right where no token has a higher mean probability than the target, and no earlier token
    an equal one. Averaging whole vectors would hold them all in memory, so the target meets only the tokens
    that could beat it: first the seeds' own favourites, which settle most positions, and then any token to
    which some seed gives at least the target's mean. The answer is that of the full argmax.
#}
{% macro score_probabilities(members) -%}
    with

    vectors as not materialized (
        select
            members.ensemble_id,
            members.target_set_id,
            stored.*
        from {{ ref('stg_ensemble_probs') }} as stored
        inner join {{ members }} as members on stored.block_id = members.block_id
    ),

    answers as materialized (
        select
            vectors.ensemble_id,
            vectors.block_id,
            vectors.trial,
            vectors.position,
            coalesce(vectors.target, targets.target) as answer,
            case when answer >= 0 then {{ of_probs('#[answer + 1]') }} end as p_target,
            {{ of_probs('list_position(#, list_max(#))') }} - 1 as favourite,
            {{ of_probs('len(#)') }} as width,
            {{ of_probs('list_sum(#)') }} as total,
            {{ of_probs('list_min(#)') }} as smallest
        from vectors
        left join {{ ref('stg_ensemble_targets') }} as targets using (target_set_id, trial, position)
    ),

    positions as materialized (
        select
            answers.ensemble_id,
            answers.trial,
            answers.position,
            min(answers.answer) as answer,
            avg(answers.p_target) as p_target,
            list_distinct(list(answers.favourite + 1) filter (where answers.favourite != answers.answer)) as rivals
        from answers
        group by all
    ),

    lost_to_favourites as materialized ({{ lost_positions('positions') }}),

    unsettled as (
        select positions.*
        from positions
        anti join lost_to_favourites using (ensemble_id, trial, position)
        where positions.rivals is not null
    ),

    close_tokens as (
        select
            unsettled.* exclude (rivals),
            unnest({{ of_probs('#') }}) as p,
            unnest(range({{ of_probs('len(#)') }})) as token
        from vectors
        inner join unsettled using (ensemble_id, trial, position)
    ),

    challenged as (
        select
            close_tokens.* exclude (p, token),
            list_distinct(list(close_tokens.token + 1)) as rivals
        from close_tokens
        where close_tokens.p >= close_tokens.p_target - {{ tie() }} and close_tokens.token != close_tokens.answer
        group by all
    ),

    lost as (
        select * from lost_to_favourites
        union all
        select * from ({{ lost_positions('challenged') }})
    ),

    verdicts as (
        select answers.*, answers.favourite = answers.answer as is_right from answers

        union all by name

        select positions.* exclude (rivals), lost.ensemble_id is null as is_right
        from positions
        left join lost using (ensemble_id, trial, position)
    ),

    trials as (
        select
            verdicts.ensemble_id,
            verdicts.block_id,
            verdicts.trial,
            count(*) as n_positions,
            count(*) filter (where verdicts.is_right) as n_right,
            avg(verdicts.p_target) as p_target,
            count(*) - count(verdicts.p_target) as n_bad_targets,
            count(*) - count(distinct verdicts.position) as n_repeated,
            max(abs(coalesce(verdicts.total, 0) - 1)) as sum_error,
            min(verdicts.smallest) as smallest,
            max(verdicts.width) as width,
            {{ set_hash('verdicts.trial, verdicts.position, verdicts.answer, verdicts.width') }} as layout
        from verdicts
        group by all
    )

    select
        trials.ensemble_id,
        trials.block_id,
        cast(count(*) as integer) as n_trials,
        avg(cast(trials.n_right = trials.n_positions as double)) as acc,
        sum(trials.n_right) / sum(trials.n_positions) as acc_mean,
        avg(trials.p_target) as p_correct,
        sum(trials.n_bad_targets) as n_bad_targets,
        sum(trials.n_repeated) as n_repeated,
        max(trials.sum_error) as sum_error,
        min(trials.smallest) as smallest,
        max(trials.width) as width,
        {{ set_hash('trials.layout') }} as layout
    from trials
    group by all
{%- endmacro %}


{# A query: the positions of `challenges` at which one of its `rivals`, counted from 1, beats the target. #}
{% macro lost_positions(challenges) -%}
    select distinct
        votes.ensemble_id,
        votes.trial,
        votes.position
    from (
        select
            challenges.* exclude (rivals),
            unnest(challenges.rivals) - 1 as rival,
            unnest({{ of_probs('list_select(#, challenges.rivals)') }}) as p
        from vectors
        inner join {{ challenges }} as challenges using (ensemble_id, trial, position)
    ) as votes
    group by votes.ensemble_id, votes.trial, votes.position, votes.answer, votes.p_target, votes.rival
    having avg(votes.p) - votes.p_target > sign(votes.rival - votes.answer) * {{ tie() }}
{%- endmacro %}


{# Means this near are equal: what parts them is the order in which they were added up. #}
{% macro tie() -%}
    1e-13
{%- endmacro %}


{# An expression on a row's probabilities, for which # stands, whichever column holds them. #}
{% macro of_probs(expression) -%}
    case
        when vectors.wide is null then {{ expression | replace('#', 'vectors.narrow') }}
        else {{ expression | replace('#', 'vectors.wide') }}
    end
{%- endmacro %}


{# The figures of an ensemble beside its seeds', as aggregates over `rows`, in which it has no seed. #}
{% macro ensemble_figures(rows) -%}
    cast(count({{ rows }}.seed) as integer) as n_seeds,
    max({{ rows }}.n_trials) as n_trials,
    {%- for name in ['acc', 'acc_mean', 'p_correct'] %}
    max({{ rows }}.{{ name }}) filter (where {{ rows }}.seed is null) as {{ name }},
    {%- endfor %}
    {%- for name in ['acc', 'acc_mean'] %}
    avg({{ rows }}.{{ name }}) filter (where {{ rows }}.seed is not null) as seed_mean_{{ name }},
    max({{ rows }}.{{ name }}) filter (where {{ rows }}.seed is not null) as best_seed_{{ name }},
    {%- endfor %}
    max({{ rows }}.acc) filter (where {{ rows }}.seed is null) - seed_mean_acc as gain_over_mean,
    max({{ rows }}.acc) filter (where {{ rows }}.seed is null) - best_seed_acc as gain_over_best
{%- endmacro %}
