select regexp_matches(metric, '[@^]k$|_rate$') and metric != 'learning_rate' as is_rate
