{{ config(materialized='incremental', pre_hook="{{ delete_missing('load_id', ref('int_pool_sets')) }}") }}

select
    load_id,
    position,
    set_name,
    source,
    problem,
    level,
    subject,
    -- Words alone: lower case, with no LaTeX command or punctuation. A Chinese character is a word.
    trim(regexp_replace(
        case
            when length(text) = strlen(text) then lower(text)
            else regexp_replace(lower(text), '(\p{Han})', ' \1 ', 'g')
        end,
        -- A lone space is not matched, which spares most of the replacements.
        '(\\[a-z]+|[^\pL\pN]){2,}|\\[a-z]+|[^\pL\pN ]', ' ', 'g'
    )) as words,
    -- Duplicates must agree in their symbols too: x + 1 is not x - 1.
    hash(replace(regexp_replace(
        replace(lower(text), '\dfrac', '\frac'),
        '[.,;:?!]+(\s|$)|\\(left|right|displaystyle)\b|\\[][(),;!]|[\t\n\r\xa0$]', '', 'g'
    ), ' ', '')) as wording_id
from {{ ref('stg_pool_problems') }}
where load_id in (select files.load_id from {{ ref('int_pool_sets') }} as files where {{ is_new('load_id') }})
