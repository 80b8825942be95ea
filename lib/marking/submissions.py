"""A learning platform's download of all submissions: a ZIP, usually with a folder for each learner."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from lib.marking.gradebook import MOST_FILES
from lib.marking.rows import MOST_BYTES

MOST_UNPACKED_BYTES = 20 * MOST_BYTES
UNZIP = "Unpack it, and drop in its hand-ins."


def files_in(name: str, content: bytes) -> list[tuple[str, bytes]]:
    """Each file's name and content. Anything but a ZIP is one file. Raises ValueError, in a teacher's words."""
    if not name.lower().endswith(".zip"):
        return [(name, content)]
    if len(content) > MOST_BYTES:
        raise ValueError(f"The ZIP is over 1 MB. {UNZIP}")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [one for one in archive.infolist() if not one.is_dir() and not _is_hidden(one.filename)]
            if not members:
                raise ValueError("The ZIP has no files in it.")
            if len(members) > MOST_FILES or sum(one.file_size for one in members) > MOST_UNPACKED_BYTES:
                raise ValueError(f"A ZIP may hold {MOST_FILES} files, and 20 MB in all. {UNZIP}")
            return [(one.filename, archive.open(one).read(MOST_BYTES + 1)) for one in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError):
        raise ValueError(f"The ZIP is damaged, or has a password. {UNZIP}") from None


def _is_hidden(path: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(path).parts)
