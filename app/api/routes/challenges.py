"""Challenges: contests within a class."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from app.api.dependencies import TEACHER_ONLY, Challenges, Id, PathClassroom, UserId
from app.api.exception_handlers import describe_errors
from app.api.responses import create_download
from app.jobs.export.spreadsheets import CSV_MEDIA_TYPE
from app.schemas.challenges import Challenge, ChallengeCreate, ChallengeEntry, EntryResult
from app.schemas.networks import NetworkSummary
from app.services.summaries import build_summary
from app.storage.challenges import StoredChallenge

router = APIRouter(tags=["Challenges"], responses=describe_errors(403, 404, 409))


async def _get_challenge(id: Id, user_id: UserId, challenges: Challenges) -> StoredChallenge:
    return await challenges.get_or_raise(id, user_id)


PathChallenge = Annotated[StoredChallenge, Depends(_get_challenge)]


@router.post("/classes/{code}/challenges", status_code=201, dependencies=TEACHER_ONLY)
async def create_challenge(
    classroom: PathClassroom, challenges: Challenges, request: ChallengeCreate
) -> Challenge:
    """Create a challenge with fixed data, and limits on parameters, steps and entries."""
    return await challenges.create(classroom, request)


@router.get("/classes/{code}/challenges", dependencies=TEACHER_ONLY)
async def list_challenges(classroom: PathClassroom, challenges: Challenges) -> list[Challenge]:
    """The class's challenges, the newest first."""
    return await challenges.list_by_class(classroom)


@router.get("/challenges/{id}")
async def get_challenge(
    challenge: PathChallenge, user_id: UserId, challenges: Challenges
) -> Challenge:
    """The rules, the leaderboard, and the caller's own entries."""
    return await challenges.build_summary(challenge, user_id)


@router.post("/challenges/{id}/network", status_code=201)
async def create_practice_network(
    challenge: PathChallenge, user_id: UserId, challenges: Challenges
) -> NetworkSummary:
    """A new network on the challenge's public samples."""
    return build_summary(await challenges.create_practice_network(challenge, user_id))


@router.post("/challenges/{id}/entries", status_code=201)
async def submit_entry(
    challenge: PathChallenge, user_id: UserId, challenges: Challenges, entry: ChallengeEntry
) -> EntryResult:
    """Train a network with these settings, and score it on the hidden samples."""
    return await challenges.submit_entry(challenge, user_id, entry)


@router.get("/challenges/{id}/results", response_class=Response, dependencies=TEACHER_ONLY)
async def download_results(challenge: PathChallenge, challenges: Challenges) -> Response:
    """Every entry, as CSV."""
    content = await challenges.export_results(challenge)
    return create_download(content, challenge.rules.title, ".csv", CSV_MEDIA_TYPE)


@router.delete("/challenges/{id}", status_code=204, dependencies=TEACHER_ONLY)
async def delete_challenge(challenge: PathChallenge, challenges: Challenges) -> None:
    """Delete the challenge and its entries."""
    await challenges.delete(challenge)
