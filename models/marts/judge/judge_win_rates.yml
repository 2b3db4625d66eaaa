models:
  - name: judge_win_rates
    description: "One row per pair of runs and judge: how often the judge prefers run_a, over both orders."
    data_tests:
      - grain:
          arguments: {columns: [run_a, run_b, judge]}
    columns:
      - name: run_a
        data_type: varchar
        description: "The run whose win rate this is."
      - name: run_b
        data_type: varchar
        description: "The run that it was judged against."
      - name: judge
        data_type: varchar
        description: "The judge. Null when the file does not say."
      - name: n_prompts
        data_type: integer
        description: "The prompts with at least one valid verdict."
      - name: win_rate
        data_type: double
        description: "The mean over prompts of the mean over a prompt's valid orders. A tie is worth a half."
      - name: se
        data_type: double
        description: "The standard error over prompts. Null for one prompt."
      - name: ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: wilson_low
        data_type: double
        description: "The lower end of the plain Wilson interval that cards print. It ignores that ties vary less."
      - name: wilson_high
        data_type: double
        description: "The upper end of that interval."
      - name: order_agreement
        data_type: double
        description: "The share of the prompts judged in both orders that got the same verdict in both. Null if there is none."
      - name: first_position_rate
        data_type: double
        description: "The share of verdicts, ties aside, that went to the reply shown first. Null when the order is not known."
      - name: n_both_orders
        data_type: integer
        description: "The prompts with a valid verdict in both orders."
      - name: n_invalid
        data_type: integer
        description: "The prompts with no valid verdict, which are left out."
