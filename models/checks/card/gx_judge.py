from evalhouse.pipeline.checks.card import JUDGE


def model(dbt, session):
    return JUDGE.failures(session, dbt.ref("chk_judge"))
