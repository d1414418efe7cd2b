"""The URL at which students can reach the server."""

from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from app.config import Settings

IS_IN_CONTAINER = any(Path(path).exists() for path in ("/.dockerenv", "/run/.containerenv"))


def get_student_url(
    settings: Settings,
    host_header: str,
    local_address: tuple[str, int] | None,
    is_in_container: bool = IS_IN_CONTAINER,
) -> str | None:
    """The public URL, or else one for `host_header`; None if that works on this machine only.

    `local_address` is the server's end of the request's connection.
    """
    if settings.public_url:
        return str(settings.public_url).rstrip("/") + "/"
    hostname = urlsplit(f"//{host_header}").hostname or ""
    try:
        address = ip_address(hostname)
        is_local = address.is_loopback or address.is_unspecified
    except ValueError:
        is_local = hostname == "localhost" or hostname.endswith(".localhost")
    is_container_ip = is_in_container and local_address is not None and hostname == local_address[0]
    if is_local or is_container_ip or not settings.classroom:
        return None
    return f"http://{host_header}/"
