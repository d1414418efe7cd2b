"""Makes a quota check, a job or a database write of an `InProcessServer` fail."""

import itertools
import sqlite3
from contextlib import contextmanager

import pytest

from app.errors import QuotaExceededError, TooManyRequestsError
from app.services.quotas import QuotaService


@contextmanager
def inject_fault(server, kind, skipped_count=0):
    """The first `skipped_count` operations of this `kind` succeed, and all later ones fail."""
    call_indices = itertools.count()

    def raise_if_due(error):
        if next(call_indices) >= skipped_count:
            raise error

    def patch_method(target, name, error):
        original = getattr(target, name)

        def call(*arguments, **options):
            if not options.get("is_admitted"):
                raise_if_due(error)
            return original(*arguments, **options)

        monkeypatch.setattr(target, name, call)

    def fail_before_commit(operation, transact=server.database._transact):
        def write(connection):
            result = operation(connection)
            if connection.in_transaction:
                raise_if_due(sqlite3.OperationalError("database or disk is full"))
            return result

        return transact(write)

    with pytest.MonkeyPatch.context() as monkeypatch:
        match kind:
            case "quota":
                for name in ("require_count", "require_space", "require_total_space"):
                    patch_method(QuotaService, name, QuotaExceededError("quota-total"))
            case "job":
                patch_method(server.executor, "run", TooManyRequestsError("too-many-jobs"))
            case "write":
                monkeypatch.setattr(server.database, "_transact", fail_before_commit)
            case _:
                raise ValueError(f"Unknown fault kind {kind!r}; expected quota, job or write.")
        yield
