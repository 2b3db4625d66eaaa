unit_tests:
  - name: a_prompt_counts_once_whatever_its_orders
    description: By hand, the prompts score 1, 1/2, 1/2 and 1/2. Three of the four decided verdicts pick the first.
    model: judge_win_rates
    given:
      - input: ref('int_judge_turns')
        rows:
          - {prompt: won, turn: 1, value: 1, is_order_known: true}
          - {prompt: won, turn: 2, value: 1, is_order_known: true}
          - {prompt: split, turn: 1, value: 1, is_order_known: true}
          - {prompt: split, turn: 2, value: 0, is_order_known: true}
          - {prompt: tied, turn: 1, value: 0.5, is_order_known: true}
          - {prompt: also_tied, turn: 2, value: 0.5, is_order_known: true}
          - {prompt: invalid, turn: 1, value: null, is_order_known: true}
      - {input: ref('gx_judge'), rows: []}
      - {input: ref('chk_judge'), rows: []}
    expect: {rows: [{win_rate: 0.625, n_prompts: 4, n_invalid: 1, order_agreement: 0.5, first_position_rate: 0.75}]}
