"""The server's settings, from command-line options and GLASSNET_* environment variables."""

from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, HttpUrl
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_split_words = BeforeValidator(
    lambda text: text.replace(",", " ").split() if isinstance(text, str) else text
)
WordList = Annotated[list[str], NoDecode, _split_words]
Origins = Annotated[
    list[Annotated[str, Field(pattern=r"^https?://(\*\.)?[\w.-]+(:\d+)?/?$")]],
    NoDecode,
    _split_words,
]
Quota = Annotated[int, Field(ge=0)]


def _choose_worker_count() -> int:
    from loky import cpu_count  # The browser host has no loky, and passes `workers`.

    return min(cpu_count(), 8)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GLASSNET_", env_ignore_empty=True)

    host: str = Field("127.0.0.1", description="Address to listen on.")
    port: int = Field(8000, ge=0, le=65535, description="Port to listen on; 0 picks a free one.")
    data_dir: Path = Field(
        default_factory=lambda: user_data_path("glassnet", appauthor=False),
        description="Directory for the database.",
    )
    workers: int = Field(
        default_factory=_choose_worker_count,
        ge=1,
        le=60,
        description="Number of worker processes.",
    )
    public_url: HttpUrl | None = Field(None, description="The URL that students use.")
    scheduler: str | None = Field(
        None, description="The address of a Dask scheduler to run jobs on."
    )
    open: bool = Field(False, description="Open the page in a browser.")
    teacher_token: str | None = Field(None, description="The teacher's token in classroom mode.")
    idle_seconds: float = Field(
        120, gt=0, description="Seconds until a network with no viewer and no request pauses."
    )

    allowed_hosts: WordList = Field([], description="Other names by which this server is reached.")
    embed_origins: Origins = Field([], description="Sites that may show the pages in a frame.")
    student_parameters: Quota = Field(250_000, description="Parameters in a student's network.")
    student_networks: Quota = Field(100, description="Networks, and shares, for each student.")
    student_tables: Quota = Field(10, description="Tables for each student.")
    student_megabytes: Quota = Field(200, description="Megabytes for each student.")
    total_networks: Quota = Field(
        50_000, description="Total networks at which students can add none."
    )
    total_tables: Quota = Field(5_000, description="Total tables at which students can add none.")
    total_megabytes: Quota = Field(
        10_000, description="Total megabytes at which students can add nothing."
    )

    @property
    def classroom(self) -> bool:
        """Whether other machines can reach the server, so that every call needs a token."""
        return self.public_url is not None or not _is_loopback(self.host)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
