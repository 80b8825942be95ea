"""All that one browser tab holds. It imports no table library, so the page opens fast while it is empty."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from lib.own_data import limits
from lib.own_data.room import Room

if TYPE_CHECKING:
    from lib.own_data.document import Document


@dataclass(eq=False)
class Workspace:
    room: Room
    document: "Document | None" = None
    arrival: tuple[str, bytes | str] | None = None  # a name with a file's bytes or pasted text, not yet read
    notice: str = ""  # why there is no document
    choices: dict[str, Any] = field(default_factory=dict)  # they outlive a document, and are used if they still apply
    token: str = ""  # different for every arrival

    def receive(self, name: str, content: bytes | str) -> None:
        """Let go of the last table first, and claim room for the new one before it waits to be read."""
        self.release()
        try:
            self.room.hold(self, len(content) * limits.BYTES_PER_FILE_BYTE)
            self.arrival = name, content
        except limits.Refusal as refusal:
            self.notice = str(refusal)

    def hold(self, token: str, size: int) -> None:
        """Work that is still running on a table that has since been released claims nothing."""
        if token == self.token:
            self.room.hold(self, size)

    def release(self, notice: str = "") -> None:
        self.document, self.arrival, self.notice, self.token = None, None, notice, uuid4().hex
        self.room.hold(self, 0)

    @property
    def is_empty(self) -> bool:
        return self.document is None and self.arrival is None
