{{ published_scores(sliced=false) }}
