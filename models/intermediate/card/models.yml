models:
  - {name: int_judge_findings, description: "One row per doubt about a judge's verdicts."}
  - name: int_judge_turns
    description: "One row per file, pair of runs, judge, prompt and order, with repeated verdicts averaged. A pair keeps
      the direction of its first file by path, so verdicts on (b, a) are turned round to join those on (a, b)."
  - {name: int_pool_findings, description: "One row per doubt about the prompt pool."}
  - name: int_pool_matches
    description: "One row per text of the pool and text of a benchmark that share a long run of words, or are similar."
  - name: int_pool_problems
    description: "One row per problem of the pool or of a benchmark. The first of equal wordings in the pool is the
      original."
  - name: int_pool_sets
    description: "One row per sound file of problems. It holds a benchmark if it says so, or if its name or else every
      source in it is a benchmark's. `search_id` changes whenever the search for copies could find others."
  - name: int_pool_texts
    description: "One row per problem of a file, with its text in the two forms that are compared."
