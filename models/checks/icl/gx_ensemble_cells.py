from evalhouse.pipeline.checks.icl import PROBABILITIES


def model(dbt, session):
    return PROBABILITIES.failures(session, dbt.ref("chk_ensemble_cells"))
