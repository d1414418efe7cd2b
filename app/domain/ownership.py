"""Owner ids, and the rule for who may access a resource. The ids are stored in the database.

An owner is the teacher, a student's id, or a prefixed id that no token authenticates as.
"""

from typing import Literal

TEACHER = "teacher"
GUEST = "guest"  # Every socket without a token. It owns nothing, and no route accepts it.
SHARE_PREFIX = "shared by "  # Followed by the id of the user who shared.
HANDOUT_PREFIX = "handed to "  # Followed by a class code.

Access = Literal["read", "write"]


def get_account(owner: str) -> str:
    """The id of the user whose quotas apply to the resources of `owner`."""
    return TEACHER if owner.startswith(HANDOUT_PREFIX) else owner.removeprefix(SHARE_PREFIX)


def has_quotas(owner: str) -> bool:
    return get_account(owner) != TEACHER


def can_access(user_id: str, owner: str, access: Access) -> bool:
    """An owner can read and write. The teacher can also read a student's resources.

    A guest can only read shares.
    """
    if user_id == GUEST:
        return access == "read" and owner.startswith(SHARE_PREFIX)
    is_user = owner == get_account(owner)
    return user_id == owner or (access == "read" and user_id == TEACHER and is_user)
