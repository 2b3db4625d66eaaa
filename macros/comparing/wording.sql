{# A difference as text: percentage points for a rate, else three digits. `sign` is '+' to show it always. #}
{% macro amount(x, is_rate, sign='') -%}
    case
        when {{ is_rate }} then printf('%{{ sign }}.1f', 100 * {{ x }})
        else printf('%{{ sign }}.3g', {{ x }})
    end
{%- endmacro %}


{# A query's columns ci_low and ci_high for a difference, which for rates lies within [-1, 1]. #}
{% macro difference_interval(diff, half_width, is_rate) -%}
    case
        when {{ is_rate }} and {{ diff }} - {{ half_width }} < -1 then -1e0
        else {{ diff }} - {{ half_width }}
    end as ci_low,
    case
        when {{ is_rate }} and {{ diff }} + {{ half_width }} > 1 then 1e0
        else {{ diff }} + {{ half_width }}
    end as ci_high
{%- endmacro %}


{# What a test says, in plain words. `r` is a row of test_comparisons, and `one` and `other` its sides. #}
{% macro verdict(r, one, other) -%}
    {%- set level = var('significance_level') -%}
    {%- set unit = "case when " ~ r ~ ".is_rate then ' points' else '' end" -%}
    concat_ws(
        ' ',
        case
            when {{ r }}.p_value < {{ level }} then 'A real difference:'
            when {{ r }}.p_value is not null then 'No significant difference:'
            else 'Not tested, as ' || {{ r }}.obstacle || case when {{ r }}.diff is null then '.' else ':' end
        end,
        {{ one }}.name || case
            when {{ r }}.diff = 0 then ' is level with ' || {{ other }}.name
            else
                case when ({{ r }}.diff > 0) = {{ one }}.higher_is_better then ' is ahead of ' else ' is behind ' end
                || {{ other }}.name
                || ' by ' || {{ amount('abs(' ~ r ~ '.diff)', r ~ '.is_rate') }} || {{ unit }}
        end || coalesce(
            ' (' || concat(
                '95% interval ' || {{ amount(r ~ '.ci_low', r ~ '.is_rate', '+') }}
                || ' to ' || {{ amount(r ~ '.ci_high', r ~ '.is_rate', '+') }} || ', '
            ) || case
                when {{ r }}.p_value < 1e-4 then 'p < 0.0001'
                else format('p = {:.2g}', {{ r }}.p_value)
            end || ').',
            '.'
        ),
        case when not {{ one }}.higher_is_better then 'Lower is better.' end,
        case
            when {{ r }}.p_value is null then null
            when least({{ one }}.n_seeds, {{ other }}.n_seeds) > 1
                then 'This allows for both questions and training seeds.'
            else 'With one training seed on a side, this is about these checkpoints and not their recipes.'
        end,
        case
            when {{ r }}.p_value >= {{ level }} and {{ r }}.p_questions < {{ level }}
                then 'A test that took the questions as the only noise, and as independent, would call it significant.'
        end,
        'The smallest difference that it would usually see is '
        || case
            when greatest({{ one }}.n_seeds, {{ other }}.n_seeds) between 2 and 4 then 'very roughly '
            else 'about '
        end
        || {{ amount(r ~ '.detectable_diff', r ~ '.is_rate') }} || {{ unit }} || '.',
        'Unmatched questions, left out: ' || nullif({{ r }}.n_unmatched, 0) || '.',
        'The steps differ: ' || nullif({{ one }}.step, {{ other }}.step) || ' against ' || {{ other }}.step || '.',
        'The token caps differ: ' || nullif({{ one }}.max_tokens, {{ other }}.max_tokens)
        || ' against ' || {{ other }}.max_tokens || '.',
        case
            when {{ one }}.protocol is distinct from {{ other }}.protocol then format(
                'The protocols differ: {} against {}.',
                coalesce({{ one }}.protocol, 'unknown'),
                coalesce({{ other }}.protocol, 'unknown')
            )
        end,
        {{ differing_settings(one ~ '.settings', other ~ '.settings') }},
        {%- for side in [one, other] %}
        case
            when {{ side }}.is_borrowed then {{ side }}.name || ' stands here for its starting model, before training.'
        end,
        {%- endfor %}
        {{ one }}.shortfall || '.',
        nullif({{ other }}.shortfall, {{ one }}.shortfall) || '.'
    )
{%- endmacro %}


{# A sentence that names what differs between two maps of settings. Null if nothing does, or if either is unknown. #}
{% macro differing_settings(a, b) -%}
    case when {{ a }} != {{ b }} then 'The settings differ: ' || array_to_string(list_transform(
        list_filter(
            list_sort(list_distinct(map_keys({{ a }}) || map_keys({{ b }}))),
            lambda setting_name: {{ a }}[setting_name] is distinct from {{ b }}[setting_name]
        ),
        lambda setting_name: format(
            '{} ({} against {})',
            setting_name,
            coalesce(left({{ a }}[setting_name], 30), 'unset'),
            coalesce(left({{ b }}[setting_name], 30), 'unset')
        )
    ), ', ') || '.' end
{%- endmacro %}
