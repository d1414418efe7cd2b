"""Reports a class's progress to its teacher."""

from collections import Counter
from typing import get_args

from app.i18n import format_message
from app.jobs.export.spreadsheets import format_csv
from app.schemas.exercises import ExerciseKind
from app.schemas.lessons import ClassProgress, CommonMistake, StudentProgress
from app.services.lessons.rendering import build_list_item
from app.services.lessons.repository import LessonRepository
from app.storage.classes import Student
from app.storage.progress import ProgressStore, StepKey


class ReportService:
    def __init__(self, repository: LessonRepository, store: ProgressStore) -> None:
        self._repository, self._store = repository, store

    async def build_progress(
        self, code: str, students: list[Student], language: str
    ) -> ClassProgress:
        lessons = (await self._repository.load_all()).items()
        step_titles: dict[StepKey | None, str] = {
            (id, step.id): f"{lesson.get_text(language).title} · {step.get_text(language).title}"
            for id, lesson in lessons
            for step in lesson.steps
        }
        step_sets = [{f"{id}/{step.id}" for step in lesson.steps} for id, lesson in lessons]
        class_results = await self._store.load_class_results(code)
        rows, mistake_counts = [], Counter[str]()
        for student in students:
            results = class_results[student.id]
            mistake_counts.update(sorted(results.mistakes))
            rows.append(
                StudentProgress(
                    name=student.name,
                    student_id=student.roster_id,
                    done=[len(steps & results.done_steps) for steps in step_sets],
                    at=step_titles.get(results.last_step),
                    marks=results.best_scores,
                )
            )
        return ClassProgress(
            lessons=[build_list_item(id, lesson, {}, language) for id, lesson in lessons],
            students=rows,
            mistakes=[
                CommonMistake(
                    mistake=name,
                    message=format_message(f"mistake-{name}", language),
                    students=count,
                )
                for name, count in mistake_counts.most_common()
            ],
        )

    async def export_marks(self, code: str, students: list[Student], language: str) -> bytes:
        """CSV with step counts and percentages as plain numbers: Excel would read 3/4 as a date."""
        progress, kinds = (
            await self.build_progress(code, students, language),
            get_args(ExerciseKind),
        )
        header = [
            format_message("nickname", language),
            *(f"{lesson.title} ({lesson.steps})" for lesson in progress.lessons),
            *(f"{format_message(f'exercise-{kind}', language)} (%)" for kind in kinds),
        ]
        rows: list[list[str | float | None]] = [
            [
                row.name,
                *row.done,
                *(round(100 * row.marks[kind]) if kind in row.marks else None for kind in kinds),
            ]
            for row in progress.students
        ]
        return format_csv([header, *rows])
