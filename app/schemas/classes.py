"""Classes, students and the teacher's dashboard."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from app import limits
from app.schemas.common import Model, build_example_config
from app.schemas.networks import NetworkStatus
from app.schemas.thumbnails import Thumbnail
from engine.analysis.diagnosis import Fault

ClassState = Literal["open", "locked", "closed"]


def _sanitize_name(name: str) -> str:
    """Removes non-printable characters, such as bidirectional overrides, and extra spaces."""
    name = " ".join("".join(char if char.isprintable() else " " for char in name).split())
    if not name:
        raise ValueError("name must contain a printable character other than a space")
    return name


Title = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_sanitize_name)]
Nickname = Annotated[str, Field(max_length=limits.NICKNAME_LENGTH), AfterValidator(_sanitize_name)]
Capacity = Annotated[int, Field(ge=1, le=limits.CLASS_SIZE)]


class ClassCreate(Model):
    model_config = build_example_config({"name": "Monday, 10:00"})

    name: Title
    capacity: Capacity = 300


class ClassPatch(Model):
    model_config = build_example_config({"state": "locked"})

    name: Title | None = None
    capacity: Capacity | None = None
    state: ClassState | None = None
    """`locked` rejects new students. `closed` also rejects the tokens of existing students."""


class StudentSummary(Model):
    id: str
    name: str
    student_id: str | None
    """The id on the roster. null for a student who joined with the code alone."""


class StudentPatch(Model):
    model_config = build_example_config({"student_id": "00123"})

    student_id: Title
    """A student with no id may take that of a roster entry with no work, and replaces it."""


class RosterStudent(StudentSummary):
    token: str
    """The same until the student is signed out. `/class#token=…` is their personal link."""


class RosterList(Model):
    students: list[RosterStudent]


class RosterUpdate(RosterList):
    """`students` are those of the file, in its order."""

    id_column: str | None
    """null if the file has no header row."""
    added: int
    linked: list[str]
    """The names of those who had joined with the code, and now have an id."""
    renamed: list[str]
    """Each old name and the new one."""
    absent: list[StudentSummary]
    """Those of an earlier roster who are not in this file. They stay in the class."""


class ClassSummary(Model):
    code: str
    key: str
    """The secret in the QR code. A join request that includes it bypasses the rate limit."""
    name: str
    state: ClassState
    capacity: int
    students: list[StudentSummary]


class JoinRequest(Model):
    model_config = build_example_config({"name": "Ada"})

    name: Nickname
    key: str = Field("", max_length=100)


class Token(Model):
    token: str
    """Returned only once: the server stores only its hash."""


class CurrentUser(Model):
    role: Literal["teacher", "student"]
    classroom: bool
    """Whether other machines can reach this server."""
    address: str | None
    """The server's URL for students, if known."""
    name: str | None = None
    student_id: str | None = None
    class_code: str | None = None
    class_name: str | None = None
    latest_network: str | None = None
    challenge: str | None = None
    """The id of the class's newest open challenge."""


class Handout(Model):
    """Exactly one of `network` and `table` is required."""

    model_config = build_example_config({"network": "ID"})

    network: str | None = Field(None, max_length=100)
    table: str | None = Field(None, max_length=100)

    @model_validator(mode="after")
    def _require_network_or_table(self) -> Handout:
        if (self.network is None) == (self.table is None):
            raise ValueError("exactly one of network and table is required")
        return self


class AffectedCount(Model):
    count: int


class NetworkTile(Model):
    network: str
    status: NetworkStatus
    epoch: int
    widths: list[int]
    train_loss: float
    test_accuracy: float | None
    losses: list[int]
    """The loss curve, scaled to the range 0 to 100."""
    faults: list[Fault]
    sketch: Thumbnail | None


class StudentStatus(StudentSummary):
    online: bool
    work: NetworkTile | None


class Dashboard(Model):
    seats: list[StudentStatus]
    points: dict[str, list[list[int]]]
    """The points of each data set, in the format of the catalogue's `preview`."""
