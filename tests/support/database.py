"""Direct access to a server's database file."""

import sqlite3
from contextlib import closing


def connect_database(data_directory):
    return closing(sqlite3.connect(data_directory / "glassnet.db", isolation_level=None))


def query_database(data_directory, query):
    with connect_database(data_directory) as connection:
        return connection.execute(query).fetchall()
