"""Lists lessons with a user's progress, opens their steps, and checks their goals."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from app import limits
from app.domain.experiment import Experiment, generate_id
from app.errors import NotFoundError
from app.jobs.building import build_initial_state
from app.jobs.executor import JobExecutor
from app.jobs.lessons import goals
from app.jobs.lessons.exercise_templates import build_template
from app.schemas.exercises import ExerciseTemplate
from app.schemas.lesson_files import StepFile
from app.schemas.lessons import GoalAttempt, GoalResult, Lesson, LessonListItem, StepLocation
from app.services.history import HistoryService
from app.services.lessons.exercises import ExerciseService
from app.services.lessons.rendering import build_lesson, build_list_item
from app.services.lessons.repository import LessonRepository
from app.services.networks import NetworkService
from app.services.registry import SessionRegistry
from app.services.session import NetworkSession
from app.services.training import TrainingService
from app.storage.progress import ProgressStore, StepProgress, save_progress

_PAGE_PATHS = {"playground": "./", "exercise": "lessons"}


class LessonService:
    def __init__(
        self,
        executor: JobExecutor,
        repository: LessonRepository,
        store: ProgressStore,
        exercises: ExerciseService,
        registry: SessionRegistry,
        networks: NetworkService,
        history: HistoryService,
        training: TrainingService,
    ) -> None:
        self._executor, self._repository, self._store = executor, repository, store
        self._exercises, self._registry, self._networks = exercises, registry, networks
        self._history, self._training = history, training
        self._open_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def list_lessons(self, owner: str, language: str) -> list[LessonListItem]:
        progress, lessons = (
            await self._store.load_progress(owner),
            await self._repository.load_all(),
        )
        return [build_list_item(id, lesson, progress, language) for id, lesson in lessons.items()]

    async def get_lesson(self, lesson_id: str, owner: str, language: str) -> Lesson:
        lesson = await self._repository.get_or_raise(lesson_id)
        return build_lesson(lesson_id, lesson, await self._store.load_progress(owner), language)

    async def open_step(
        self, lesson_id: str, step: StepFile, owner: str, language: str, restart: bool
    ) -> StepLocation:
        """Creates the step's network or exercise, unless it exists and `restart` is false."""
        query, network_id, exercise_id = {"lesson": lesson_id, "part": step.id}, None, None
        save_step_opened = partial(save_progress, owner, (lesson_id, step.id), StepProgress())
        async with self._open_locks[owner]:  # A double click must not create two networks.
            if step.exercise:
                exercise = await self._exercises.get_or_create(
                    owner,
                    step.exercise,
                    save_step_opened,
                    reuse_submitted=not restart,
                    template=await self._build_template(step, owner),
                    limit=limits.STUDENT_EXERCISES + limits.STUDENT_STEP_EXERCISES,
                )
                query["exercise"] = exercise_id = exercise.id
            elif step.page == "playground":
                session = await self._find_network(lesson_id, step, owner)
                if session is None or restart:
                    session = await self._create_network(lesson_id, step, owner, language, session)
                else:
                    await self._store.write(save_step_opened)
                query["network"] = network_id = session.experiment.id
            else:
                await self._store.write(save_step_opened)
        await self._pause_lesson_networks(owner)
        path = _PAGE_PATHS.get(step.page_key, step.page_key)
        url = f"{path}?{urlencode(query)}&{goals.build_view(step)}".rstrip("&")
        return StepLocation(address=url, network=network_id, exercise=exercise_id)

    async def record_prediction(
        self, lesson_id: str, step: StepFile, owner: str, option: int
    ) -> None:
        update = StepProgress(prediction=option)
        await self._store.write(partial(save_progress, owner, (lesson_id, step.id), update))

    async def check_goal(
        self, lesson_id: str, step: StepFile, owner: str, attempt: GoalAttempt
    ) -> GoalResult:
        facts = await self._collect_facts(lesson_id, step, owner, attempt)
        result = goals.evaluate_goal(step, facts | {"answer": attempt.answer})
        if result.met:
            update = StepProgress(done=True)
            await self._store.write(partial(save_progress, owner, (lesson_id, step.id), update))
        return result

    async def _build_template(self, step: StepFile, owner: str) -> ExerciseTemplate | None:
        if not step.network.model_fields_set:
            return None
        return await self._executor.run(owner, partial(build_template, step))

    async def _pause_lesson_networks(self, owner: str) -> None:
        """An earlier step's network would otherwise keep playing, and count towards the quota."""
        for progress in (await self._store.load_progress(owner)).values():
            session = self._registry.get_if_loaded(progress.network or "")
            if session and session.is_training:
                with suppress(NotFoundError):
                    await self._training.pause(session)

    async def _create_network(
        self,
        lesson_id: str,
        step: StepFile,
        owner: str,
        language: str,
        old_session: NetworkSession | None,
    ) -> NetworkSession:
        name = step.network.name or step.get_text(language).title[: limits.NAME_LENGTH]
        state = await self._executor.run(owner, partial(build_initial_state, step.network))
        experiment = Experiment.create(generate_id(), owner, name, state)
        write = partial(save_progress, owner, (lesson_id, step.id), StepProgress(experiment.id))
        if old_session is None:
            return await self._registry.create(experiment, write)
        return await self._networks.replace_network(old_session, experiment, write)

    async def _collect_facts(
        self, lesson_id: str, step: StepFile, owner: str, attempt: GoalAttempt
    ) -> goals.Facts:
        if step.exercise:
            template = await self._build_template(step, owner)
            scores = [
                exercise.score
                for exercise in await self._store.list_exercises(owner)
                if (exercise.kind, exercise.problem.template) == (step.exercise, template)
                and exercise.score is not None
            ]
            return {"marks": max(scores, default=None)}
        if step.page == "approximation" and (request := attempt.approximation):
            context = None
            if request.network:
                trained_session = await self._registry.get_owned_or_raise(request.network, owner)
                context = trained_session.experiment.context
            job = partial(goals.collect_approximation_facts, step, request, context)
            return await self._executor.run(owner, job)
        if step.page == "gradients" and attempt.derivatives:
            job = partial(goals.collect_derivative_facts, step, attempt.derivatives)
            return await self._executor.run(owner, job)
        if step.page == "playground" and (
            session := await self._find_network(lesson_id, step, owner)
        ):
            experiment = await self._history.get_at_step(session, attempt.step)
            facts = goals.collect_network_facts(experiment)
            if any(fact.endswith("delta_ratio") for fact in step.goal):
                first_parameters = experiment.timeline.first_parameters
                job = partial(goals.measure_delta_ratios, experiment.context, first_parameters)
                facts |= await self._executor.run(owner, job)
            return facts
        return {}

    async def _find_network(
        self, lesson_id: str, step: StepFile, owner: str
    ) -> NetworkSession | None:
        progress = (await self._store.load_progress(owner)).get(
            (lesson_id, step.id), StepProgress()
        )
        with suppress(NotFoundError):
            return await self._registry.get_owned_or_raise(progress.network or "", owner)
        return None
