"""The `touchplot` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import logging
import os
from pathlib import Path
from typing import Any

import click

from touchplot.recognizer.errors import TouchplotError
from touchplot.server import options
from touchplot.server.options import pick
from touchplot.server.settings import NetworkOptions, RecognizerOptions, Storage, WorkerLimits


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TouchplotError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.version_option(package_name="touchplot")
def main() -> None:
    """Turn a picture of a chart into something a blind person can explore by touch and sound."""
    logging.basicConfig(format="%(message)s")
    # numpy's and scipy's idle threads spin, on the cores that the networks need. Our matrices are too small to share out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@options.inputs
@options.outputs
@options.recognizer
def convert(**given: Any) -> None:
    """Convert the charts in pictures and PDFs, or tables, to files.

    A file that cannot be read or holds no chart does not stop the others; the exit status is then 1.
    """
    from touchplot.server.convert import Inputs, Outputs, convert_files

    if not convert_files(pick(Inputs, given), pick(Outputs, given), pick(RecognizerOptions, given)):
        raise SystemExit(1)


@main.command()
@options.network
@options.storage
@click.option("--no-worker", is_flag=True, help="Leave the pictures to `touchplot worker` processes.")
@options.worker
def serve(no_worker: bool, **given: Any) -> None:
    """Serve the pages and the API.

    TOUCHPLOT_TOKEN, when set, is the owner's token. Otherwise a new one is made, and printed in the link.
    """
    from touchplot.server.serve import serve_forever

    # Taken out of the environment, so that no child process inherits it.
    token = os.environ.pop("TOUCHPLOT_TOKEN", "").strip() or None
    worker = None if no_worker else (pick(RecognizerOptions, given), pick(WorkerLimits, given))
    serve_forever(options.storage_of(given), pick(NetworkOptions, given), token, worker)


@main.command()
@options.storage
@options.worker
def worker(**given: Any) -> None:
    """Run one more worker for the server that uses the same data folder, or the same PostgreSQL and Redis."""
    from touchplot.server.serve import work_forever

    work_forever(options.storage_of(given), pick(RecognizerOptions, given), pick(WorkerLimits, given))


@main.command()
@click.option("--sign-out", is_flag=True, help="First end the owner's earlier links, and sign their browsers out.")
@options.database
def link(sign_out: bool, **given: Any) -> None:
    """Print a new link that signs the owner in."""
    from touchplot.server.store import preferences
    from touchplot.server.store.access import tokens
    from touchplot.server.store.database import Database

    database = Database.open(Storage(**given), create=False)
    origin = database.read(preferences.get, "origin")
    if origin is None:
        raise TouchplotError("Start `touchplot serve` first.")
    if sign_out:
        database.write(tokens.sign_owner_out)
    click.echo(f"Open this link within {tokens.LINK_SECONDS // 60} minutes:", err=True)
    click.echo(tokens.sign_in_link(origin, database.write(tokens.issue_link)))


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.database
def backup(file: Path, **given: Any) -> None:
    """Save the figures, their pictures and who may see them to a new FILE. The server may be running."""
    from touchplot.server.store.backup import back_up
    from touchplot.server.store.database import Database

    count = back_up(Database.open(Storage(**given), create=False), file)
    click.echo(f"Saved {file}. Figures: {count}.")


@main.command()
@click.argument("file", type=options.FILE)
@options.database
def restore(file: Path, **given: Any) -> None:
    """Replace the figures with those of a backup. The server may be running.

    What is replaced is first saved in the data folder. Whoever was revoked stays revoked.
    """
    from touchplot.server.store.backup import restore
    from touchplot.server.store.database import Database

    storage = Storage(**given)
    count, aside = restore(Database.open(storage), file, storage.data)
    click.echo(f"Restored {file}. Figures: {count}.")
    if aside:
        click.echo(f"What it replaced is in {aside}. Delete that file when you no longer need it.")
