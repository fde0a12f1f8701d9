"""What a backup holds. It is a zip file of these members."""

import zlib
from datetime import datetime
from zipfile import BadZipFile

from pydantic import BaseModel

VERSION = 1
MANIFEST = "backup.json"
SECRET_KEY = "secret_key"
UPLOADS = "uploads/"
# zipfile raises RuntimeError where a changed bit reads as a password or an unknown method.
DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


class BackupError(Exception):
    """Why a backup could not be made or restored, for whoever runs the server."""


class BackedUpTable(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None  # deleted rows included, as a signed link may still name one


class Versioned(BaseModel):
    """The part that every version of the format keeps."""

    version: int


class Manifest(Versioned):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, BackedUpTable]
    uploads: list[str]
    # Where it was made. The first release did not say.
    address: str = ""
    folder: str = ""
    folder_mark: str = ""

    def contents(self) -> str:
        rows = {name: table.rows for name, table in self.tables.items()}
        counts = {
            "campaigns": rows.get("campaign_campaign", 0),
            "accounts": rows.get("accounts_user", 0),
            "uploads": len(self.uploads),
            "rows in all": sum(rows.values()),
        }
        return ", ".join(f"{what}: {count}" for what, count in counts.items())


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"
