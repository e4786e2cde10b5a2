"""Opening the data folder. Call `open_database` before importing anything that uses the models."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from platformdirs import user_data_path

from herotable.tables.errors import Unsaved

DATABASE = "herotable.sqlite3"


def data_folder() -> Path:
    return Path(os.environ.get("HEROTABLE_DATA") or user_data_path("herotable", appauthor=False)).expanduser()


def open_database(folder: Path | None = None, settings: str = "herotable.tables.settings") -> None:
    """Set Django up on the data folder, once a process, and bring its database up to date."""
    if folder:
        os.environ["HEROTABLE_DATA"] = str(folder.expanduser().absolute())
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    try:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        django.setup()
        _migrate()
    except (OSError, DatabaseError, sqlite3.Error) as error:
        raise Unsaved(f"Cannot open the data in {data_folder()}: {error}. Nothing was changed.") from None


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if loader.applied_migrations.keys() - loader.graph.nodes.keys():
        raise Unsaved(f"The data in {data_folder()} was saved by a newer herotable. Upgrade to open it.")
    if executor.migration_plan(loader.graph.leaf_nodes()):
        if loader.applied_migrations:
            backup = data_folder() / f"backup-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
            with closing(sqlite3.connect(backup)) as copy:
                connection.connection.backup(copy)
        call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def writing() -> Iterator[None]:
    """One transaction: all of it is on disk afterwards, or none."""
    try:
        with transaction.atomic():
            yield
    except DatabaseError as error:
        raise Unsaved(f"Could not save ({error}). Nothing was changed.") from error
