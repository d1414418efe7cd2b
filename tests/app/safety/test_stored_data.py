"""Deleted data is erased from the database files, and corrupt data is never served."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.database import query_database
from tests.support.in_process import InProcessServer
from tests.support.sample_table import build_sample_csv, upload_table


def test_deleted_class_is_erased_from_every_database_file(tmp_path):
    def count_copies():
        return sum(file.read_bytes().count(b"Zyxwv") for file in tmp_path.glob("glassnet.db*"))

    with InProcessServer.in_classroom_mode(tmp_path) as server:
        class_code, other_class_code = server.api.create_class(), server.api.create_class()
        for index in range(30):
            student = server.api.join(class_code, f"Zyxwv {index}")
            student.create(name="Zyxwv's").patch(name="Zyxwv's own")
            server.api.join(other_class_code, f"Other {index}").create()
        upload_table(student, build_sample_csv().replace("person", "Zyxwv"))
        assert count_copies() > 60
        assert server.api.delete(f"/classes/{class_code}").status_code == 204
        assert count_copies() == 0


@pytest.mark.parametrize(
    "from_clause", ["parts WHERE name = 'run'", "datasets"], ids=["a weight", "a sample"]
)
def test_flipped_bit_is_detected_by_the_checksum(tmp_path, from_clause):
    with InProcessServer(tmp_path) as server:
        network = server.api.create()
    with closing(sqlite3.connect(tmp_path / "glassnet.db")) as database, database:
        row_id, value = database.execute(f"SELECT rowid, value FROM {from_clause}").fetchone()
        corrupted = bytearray(value)
        corrupted[len(value) // 2] ^= 1
        database.execute(
            f"UPDATE {from_clause.split()[0]} SET value = ? WHERE rowid = ?", [corrupted, row_id]
        )
    with InProcessServer(tmp_path) as server:
        response = server.api.get(f"{network.path}/weights")
        assert (response.status_code, "damaged" in response.text) == (507, True)
        assert server.api.create().step()["step"] == 1
        assert server.api.delete(network.path).status_code == 204


def test_deleting_a_network_deletes_all_its_rows(tmp_path):
    with InProcessServer(tmp_path) as server:
        network = server.api.create()
        for seed in range(12):
            network.patch(data={"seed": seed})
        assert query_database(tmp_path, "SELECT count(*) FROM datasets") == [(9,)]
        server.api.delete(network.path)
        for table in ("networks", "generations", "parts", "datasets"):
            assert query_database(tmp_path, f"SELECT * FROM {table}") == []
