-- One row per problem of a file, with its text in the two forms that are compared.
with

files as ({{ pending('int_pool_sets', 'load_id') }})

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
        regexp_replace(lower(text), '(\p{Han})', ' \1 ', 'g'), '(\\[a-z]+|[^\pL\pN])+', ' ', 'g'
    )) as words,
    -- Duplicates must agree in their symbols too: x + 1 is not x - 1.
    hash(regexp_replace(
        replace(lower(text), '\dfrac', '\frac'),
        '[.,;:?!]+(\s|$)|\\(left|right|displaystyle)\b|\\[][(),;!]|[\s$]', '', 'g'
    )) as wording_id
from {{ source('raw', 'pool_problems') }}
where load_id in (select files.load_id from files)
