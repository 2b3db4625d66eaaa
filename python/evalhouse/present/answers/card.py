"""A model card's numbers, from the stored model_card and the judge and trait marts."""

from collections.abc import Sequence

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.answers.calls import (
    as_list,
    call,
    kept_rows,
    require_benchmarks,
    require_boards,
    require_known,
    require_runs,
    require_slices,
    sql_value,
)
from evalhouse.present.answers.card_layout import Card
from evalhouse.present.answers.provenance import SIMULATED, Provenance
from evalhouse.store.layout import StrPath
from evalhouse.store.query import connect


def card(
    runs: str | Sequence[str],
    warehouse: StrPath | None = None,
    *,
    baseline: str | None = None,
    step: int | None = None,
    benchmarks: Sequence[str] = (),
    slices: Sequence[str] = (),
    metrics: Sequence[str] = (),
    protocol: str | Sequence[str] = (),
    grader: str | Sequence[str] = (),
) -> Card:
    """The card of these runs or configurations, each beside its ancestors and tested against its parent and base."""
    names = as_list(runs)
    if not names:
        raise UsageError("Name at least one run.")
    db = connect(warehouse)
    require_runs(db, *names, baseline)
    require_benchmarks(db, *benchmarks)
    require_slices(db, *slices)
    require_known(db, "metric", "select distinct metric from marts.scores", *metrics)
    lists = {"benchmarks": benchmarks, "slices": slices, "metrics": metrics, "protocols": protocol, "graders": grader}
    require_boards(db, as_list(protocol), as_list(grader))
    chosen = {name: as_list(values) for name, values in lists.items() if values}
    scores = kept_rows(db, "card", call("model_card", names, baseline=baseline, at_step=step, **chosen))
    shown = [run for (run,) in db.sql("select distinct run from card").fetchall()]
    for name in names:
        if name not in shown:
            raise EvalhouseError(
                f"{name} has no complete result to show{'' if step is None else f' at step {step}'}. "
                "See marts.scores for what it has, and choose from that with --step, --metric, --protocol and --grader."
            )
    members = f"(select run from marts.runs where list_has_any([run, config], {sql_value(shown)}))"
    credits = db.sql(f"select run, value from marts.run_labels where label = 'credit' and run in {members} order by 1")
    provenance = Provenance(db)
    return Card(
        scores=scores,
        judges=db.sql(f"from marts.judge_win_rates where run_a in {members} or run_b in {members}"),
        traits=db.sql(f"from marts.trait_scores where run in {members}"),
        credits=dict(credits.fetchall()),
        is_demo=provenance.is_demo,
        simulated={run for run in shown if provenance.of(run) == SIMULATED},
    )
