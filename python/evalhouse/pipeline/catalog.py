"""What a draft's catalog needs that dbt does not do: clearing old models, and the tables of empty topics."""

from evalhouse.pipeline.dbt_client import Node
from evalhouse.sqltext import identifier, literal
from evalhouse.store.schema import Connection


def drop_relation(db: Connection, schema: str, name: str) -> None:
    """Drop a table or a view, if there is one."""
    query = "select table_type from information_schema.tables where table_schema = ? and table_name = ?"
    for (kind,) in db.execute(query, [schema, name]).fetchall():
        db.execute(f"drop {'view' if kind == 'VIEW' else 'table'} {identifier(schema)}.{identifier(name)}")


def drop_models(db: Connection) -> None:
    """Leave only the raw tables."""
    schemas = "select schema_name from duckdb_schemas() where database_name = current_database()"
    for (schema,) in db.sql(f"{schemas} and schema_name not in ('raw', 'main')").fetchall():
        db.execute(f"drop schema {identifier(schema)} cascade")
    for kind, name in db.sql("""
        select distinct if(function_type = 'macro', 'macro', 'macro table'), function_name
        from duckdb_functions() where database_name = current_database() and not internal
        union all
        select if(table_type = 'VIEW', 'view', 'table'), table_name
        from information_schema.tables where table_catalog = current_database() and table_schema = 'main'
    """).fetchall():
        db.execute(f"drop {kind} main.{identifier(name)}")


def empty_table(node: Node) -> str:
    """The statements that make a model's contract as a table with no rows."""
    relation = f"{identifier(node.schema)}.{identifier(node.name)}"
    columns = ", ".join(f"{identifier(name)} {kind}" for name, kind, _ in node.columns)
    return (
        f"create schema if not exists {identifier(node.schema)}; create table {relation} ({columns});"
        f"comment on table {relation} is {literal(node.description)};"
    ) + "".join(f"comment on column {relation}.{identifier(c)} is {literal(text)};" for c, _, text in node.columns)
