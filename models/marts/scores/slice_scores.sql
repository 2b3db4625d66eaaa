{{ published_scores(sliced=true) }}
