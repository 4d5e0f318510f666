"""An assistant that writes the query and never sees the result. Run it: python examples/sqlite_blocks.py

The two `model_` functions are scripted stand-ins for calls to a language model.
"""

import json
import sqlite3
from contextlib import closing
from typing import Any

from presidio_co import Protector

SALES = [
    ("Luz Ospina", "Cali", 500_000),
    ("Luz Ospina", "Cali", 312_400),
    ("Luz Ospina", "Pasto", 95_300),
    ("Iván Cuéllar", "Neiva", 1_250_000),
]


def model_writes_query(question: str) -> dict[str, Any]:
    print("model reads:", question)
    return {"sql": "SELECT city, SUM(total) AS total FROM sales WHERE customer = ? GROUP BY city", "params": ["C-1"]}


def model_writes_sentence(block: dict[str, Any]) -> str:
    print("model reads:", json.dumps(block))
    return f"C-1 compró en {block['row_count']} ciudades, por unos $900.000 en total."  # It made that total up.


def main() -> None:
    contacts = [customer for customer, _, _ in SALES]
    with closing(sqlite3.connect(":memory:")) as database, Protector().conversation(contacts=contacts) as chat:
        database.execute("CREATE TABLE sales (customer, city, total)")
        database.executemany("INSERT INTO sales VALUES (?, ?, ?)", SALES)
        database.execute("PRAGMA query_only = ON")
        database.row_factory = sqlite3.Row

        query = model_writes_query(chat.protect("¿Cuánto compró Luz Ospina en cada ciudad?"))
        # Values are restored into parameters, never into the SQL.
        rows = database.execute(query["sql"], chat.restore(query["params"])).fetchall()
        print("reader sees:", [dict(row) for row in rows])

        reply = chat.reply(model_writes_sentence(chat.block(rows, kind="table")), tool_inputs=[query["params"]])
        print("reader reads:", reply.text)


if __name__ == "__main__":
    main()
