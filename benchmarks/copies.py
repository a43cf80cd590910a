"""Many approvals, copied in SQL from a real one, since making them would take hours."""

from ecluse.approvals.store import tables


def copy_approval(conn, approval, numbers, prefix="00"):
    """One copy for each number, with its steps, its people and its closing event, if it has one."""
    new_id = f"'{prefix}' || (10000000 + n)"
    copy_rows(
        conn, tables.instances, f"id = '{approval}'", numbers, id=new_id, entity_id="'x' || n"
    )
    for table in (tables.step_instances, tables.participants):
        copy_rows(conn, table, f"instance_id = '{approval}'", numbers, instance_id=new_id)
    closing = f"approval_id = '{approval}' AND type = 'approval.closed'"
    copy_rows(conn, tables.events, closing, numbers, approval_id=new_id, id="-1 - n")
    if conn.dialect.name == "postgresql":
        conn.exec_driver_sql("ANALYZE")  # As autovacuum would have, while so many rows came.


def copy_rows(conn, table, where, numbers, **changed):
    """Copies the rows that match once for each number, which the new values may use as `n`."""
    name = table.name if conn.dialect.name == "sqlite" else table.fullname
    columns = [column.name for column in table.c if column.name != "seq"]
    values = ", ".join(changed.get(column, column) for column in columns)
    counter = f"SELECT {numbers.start} UNION ALL SELECT n + 1 FROM g WHERE n + 1 < {numbers.stop}"
    conn.exec_driver_sql(
        f"WITH RECURSIVE g(n) AS ({counter}) INSERT INTO {name} ({', '.join(columns)}) "
        f"SELECT {values} FROM {name}, g WHERE {where}"
    )
