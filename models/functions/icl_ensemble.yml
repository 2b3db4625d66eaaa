models:
  - name: icl_ensemble
    description: >-
      The figures of marts.icl_ensembles for a list of seeds, in every cell that has probabilities for them
      all; 0 stands for seed-0 too. The other arguments narrow it to an arm, a size or a count of tokens.
    config: {meta: {parameters: "seeds, arm := null, size := null, tokens := null"}}
