from evalhouse.pipeline.checks.evaluations import VERSIONS


def model(dbt, session):
    counts, contract = dbt.ref("all_part_counts"), dbt.ref("nltower_contract")
    return VERSIONS.failures(session, dbt.ref("chk_versions"), counts=counts, contract=contract)
