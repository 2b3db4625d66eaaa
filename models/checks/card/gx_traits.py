from evalhouse.pipeline.checks.card import TRAITS


def model(dbt, session):
    return TRAITS.failures(session, dbt.ref("chk_traits"))
