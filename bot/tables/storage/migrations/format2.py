"""Brings format 1's records to format 2. It works on plain JSON, so later classes cannot change it."""

import json
import logging
import sqlite3

log = logging.getLogger(__name__)


def convert(connection: sqlite3.Connection) -> None:
    for (table_id,) in connection.execute("SELECT id FROM tables").fetchall():
        try:
            _convert_table(connection, table_id)
        except (ValueError, LookupError, TypeError, ZeroDivisionError):
            log.warning("Table %d is damaged, and was left as it is", table_id)


def _convert_table(connection: sqlite3.Connection, table_id: int) -> None:
    """In format 1 the seats always moved in order, and a forgotten person's was known by its name."""
    (saved,) = connection.execute("SELECT record FROM tables WHERE id = ?", (table_id,)).fetchone()
    record = json.loads(saved)
    seats = len(record["seats"]) or 1  # A deserted lobby has none.
    for seat in record["seats"]:
        if "user" not in seat and seat["name"] == "Former player":
            seat["erased"] = True
    record["mover"] = record.get("turn", 0) % seats
    connection.execute("UPDATE moves SET seat = turn % ? WHERE table_id = ? AND turn >= 0", (seats, table_id))
    converted = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
    connection.execute("UPDATE tables SET record = ? WHERE id = ?", (converted, table_id))
