from evalhouse.pipeline.checks.icl import CHECKPOINTS


def model(dbt, session):
    return CHECKPOINTS.failures(session, dbt.ref("chk_icl_checkpoints"))
