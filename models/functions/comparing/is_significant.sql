select p < {{ var('significance_level') }} as is_significant
