"""Uploaded tables."""

from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, File, UploadFile

from app import limits
from app.api.dependencies import Id, Language, Tables, UserId
from app.api.exception_handlers import describe_errors
from app.schemas.tables import ParseOptions, TableListItem, TableSummary
from app.services.tables import localize_notes

router = APIRouter(prefix="/tables", tags=["Tables"], responses=describe_errors(404, 413))


@router.post("", status_code=201)
async def upload_table(
    user_id: UserId, tables: Tables, language: Language, file: Annotated[UploadFile, File()]
) -> TableSummary:
    """Parse CSV, TSV, space-separated text or XLSX, and report the detected format."""
    name = PureWindowsPath(file.filename or "").name[-limits.NAME_LENGTH :]
    return localize_notes(await tables.create(user_id, name, await file.read(), language), language)


@router.get("")
async def list_tables(user_id: UserId, tables: Tables) -> list[TableListItem]:
    """The caller's tables, the newest first."""
    return await tables.list_by_owner(user_id)


@router.get("/{id}")
async def get_table(id: Id, user_id: UserId, tables: Tables, language: Language) -> TableSummary:
    """The table's columns, its first rows, and a note on everything that was skipped or guessed."""
    return localize_notes(await tables.get_or_raise(id, user_id, "read"), language)


@router.patch("/{id}")
async def update_table(
    id: Id, user_id: UserId, tables: Tables, language: Language, changes: ParseOptions
) -> TableSummary:
    """Parse the file again with other options. Networks made from the table keep their data."""
    return localize_notes(await tables.reparse(id, user_id, changes, language), language)


@router.delete("/{id}", status_code=204)
async def delete_table(id: Id, user_id: UserId, tables: Tables) -> None:
    """Delete the table. Networks made from it keep their data."""
    await tables.delete(id, user_id)
