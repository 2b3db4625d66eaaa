from evalhouse.pipeline.checks.card import POOL


def model(dbt, session):
    return POOL.failures(session, dbt.ref("chk_pool"))
