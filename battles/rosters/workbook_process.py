"""A program that prints the cells of the workbook on its standard input, as JSON.

The library lays a sheet out whole and aborts when it cannot: two cells far apart in a 2 KB file
ask for 3 GB. So it runs in a process of its own, with little memory.
"""

import io
import json
import sys
from collections.abc import Sequence
from contextlib import suppress

MEMORY = 256 * 1024 * 1024
MAX_SHEETS = 20
MAX_ROWS = 5_001  # one more than a list may have, so that it is refused
MAX_COLUMNS = 200
MAX_LETTERS = 2_000_000
DAMAGED, LOCKED, TOO_LARGE = 3, 4, 5


def main() -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    import python_calamine as calamine

    sheets = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        for name in shown[:MAX_SHEETS]:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False, nrows=MAX_ROWS)
            sheets[name] = [_texts(row[:MAX_COLUMNS]) for row in rows]
        printed = json.dumps(sheets)
    except calamine.PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # a panic in the library is no Exception
        return TOO_LARGE if "limit exceeded" in str(error) else DAMAGED
    if len(printed) > MAX_LETTERS:
        return TOO_LARGE
    sys.stdout.write(printed)
    return 0


def _texts(row: Sequence[object]) -> list[str]:
    texts = [
        f"{cell:.2f}".rstrip("0").rstrip(".") if isinstance(cell, float) else str(cell)
        for cell in row
    ]
    while texts and not texts[-1]:
        texts.pop()
    return texts


if __name__ == "__main__":
    sys.exit(main())
