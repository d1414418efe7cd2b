"""The `glassnet` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError

from app.client_server import serve_client
from app.config import Settings
from app.errors import AppError
from app.i18n import format_message
from app.server import build_link, run_server
from app.site.build import build_site
from app.storage.backup import create_backup, replace_teacher_token

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _create_option(name: str) -> Any:
    field = Settings.model_fields[name]
    default = f" Default: {field.default}." if field.default and not field.default_factory else ""
    return typer.Option(help=f"{field.description}{default} Also GLASSNET_{name.upper()}.")


@cli.callback()
def main() -> None:
    """A neural network playground in which every number is real."""


@cli.command()
def serve(
    context: typer.Context,
    host: Annotated[str | None, _create_option("host")] = None,
    port: Annotated[int | None, _create_option("port")] = None,
    data_dir: Annotated[Path | None, _create_option("data_dir")] = None,
    workers: Annotated[int | None, _create_option("workers")] = None,
    public_url: Annotated[str | None, _create_option("public_url")] = None,
    scheduler: Annotated[str | None, _create_option("scheduler")] = None,
    open: Annotated[bool | None, _create_option("open")] = None,
) -> None:
    """Serve the playground and its API."""
    with _exit_on_app_error():
        run_server(_load_settings(context.params))


@cli.command("serve-client", hidden=True)
def serve_python_client() -> None:
    """Find or start the local server for `glassnet.connect()`."""
    with _exit_on_app_error():
        serve_client(_load_settings({}))


@cli.command("build-site")
def build_static_site(
    output_directory: Annotated[
        Path, typer.Argument(help="A new or empty directory, or an earlier build.")
    ],
    lessons: Annotated[
        Path | None,
        typer.Option(help="A directory of your own lesson files.", exists=True, file_okay=False),
    ] = None,
) -> None:
    """Write a site of plain files, in which glassnet runs in the browser with no server."""
    with _exit_on_app_error():
        byte_count = build_site(output_directory, lessons, typer.echo)
    size = f"{byte_count / 1e6:.1f}"
    typer.echo(format_message("site-done", directory=str(output_directory), size=size))


@cli.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write. It must not exist yet.")],
    data_dir: Annotated[Path | None, _create_option("data_dir")] = None,
) -> None:
    """Copy all stored data and the teacher's lessons into one file, also while the server runs."""
    with _exit_on_app_error():
        source = _load_settings({"data_dir": data_dir}).data_dir
        counts = create_backup(source, file)
    size = f"{file.stat().st_size / 1e6:.1f}"
    typer.echo(
        format_message("backup-done", source=str(source), file=str(file), size=size, **counts)
    )


@cli.command()
def replace_token(data_dir: Annotated[Path | None, _create_option("data_dir")] = None) -> None:
    """Replace the teacher's token. The old one is revoked, also on a running server."""
    settings = _load_settings({"data_dir": data_dir})
    if settings.teacher_token:
        _exit_with_message(format_message("token-from-variable"))
    with _exit_on_app_error():
        token = replace_teacher_token(settings.data_dir)
    typer.echo(format_message("token-replaced", link=build_link(settings, settings.port, token)))


def _load_settings(options: dict[str, Any]) -> Settings:
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        _exit_with_message("; ".join(f"{item['loc'][0]}: {item['msg']}" for item in error.errors()))


@contextmanager
def _exit_on_app_error() -> Iterator[None]:
    try:
        yield
    except AppError as error:
        _exit_with_message(format_message(f"error-{error.reason}", **error.values))


def _exit_with_message(message: str) -> NoReturn:
    typer.echo(f"glassnet: {message}", err=True)
    raise typer.Exit(1)
