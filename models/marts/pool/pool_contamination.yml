models:
  - name: pool_contamination
    description: "One row per problem of the pool and benchmark question that it seems to copy."
    columns:
      - name: source
        data_type: varchar
        description: "The source of the pool's problem."
      - name: problem
        data_type: varchar
        description: "The id of the pool's problem."
      - name: benchmark
        data_type: varchar
        description: '{{ doc("benchmark") }}'
      - name: question
        data_type: varchar
        description: "The id of the benchmark's problem."
      - name: n_shared_ngrams
        data_type: integer
        description: "How many distinct runs of ngram_words words the two share, boilerplate aside."
      - name: similarity
        data_type: double
        description: "1 - Levenshtein distance / the longer length, of the normalised texts. Null below min_similarity."
