"""Input limits. Each constant is a maximum, and its name is a key of `/catalogue`."""

from engine.data import cells
from engine.errors import FieldPath, InputError

LAYERS = 32
UNITS = 2_048
INPUTS = 4_096
PARAMETERS = 2_500_000
EXAMINED_PARAMETERS = 250_000
GENERATED_SAMPLES = 20_000
GIVEN_SAMPLES = 200_000
DRAWN_POINTS = 2_000
DRAWN_CLASSES = 12
MAGNITUDE = cells.MAX_MAGNITUDE
NAME_LENGTH = 100
TABLE_COLUMNS = 1_000
CATEGORIES = 1_000
CLASSES = 100
FILE_BYTES = 32 * 2**20
UNPACKED_BYTES = 128 * 2**20
BODY_BYTES = 64 * 2**20
IMPORT_BYTES = 512 * 2**20
LESSON_BYTES = 2**20
LESSON_FILES = 200
LESSON_IMAGE_BYTES = 2 * 2**20
ALL_LESSON_IMAGE_BYTES = 100 * 2**20
STEP_VALUES = 10_000  # The weights, or the given samples' values, of a screen saved as a step.
EXERCISE_LAYERS = 3
EXERCISE_UNITS = 4
BODY_VALUES = 13_000_000
BODY_LISTS = 600_000
BODY_NAMES = 50_000
PREDICTED_NAMES = 1_000_000
STEP_SECONDS = 30
FORMULA_LENGTH = 1_000
FORMULA_DEPTH = 200
FORMULA_VARIABLES = 20
SYMBOLIC_SIZE = 1_500
PLOTTED_NODES = 150
TERMS = 100
SWEEP_RUNS = 256
SWEEP_EPOCHS = 2_000  # The curve has a row for each epoch up to this count.
SWEEP_PARAMETERS = 2_000_000  # Summed over its runs.
LANDSCAPE_SIZE = 201
LANDSCAPE_SECONDS = 20  # Estimated, for the grid and for the race.
RACE_OPTIMIZERS = 8
RACE_STEPS = 1_000
CLASS_SIZE = 1_000
NICKNAME_LENGTH = 40
ROSTER_BYTES = 4 * 2**20
ATTEMPTS = 100
CHALLENGE_PARAMETERS = 20_000
CHALLENGE_STEPS = 100_000

# For each student, concurrently.
STUDENT_PLAYING = 4
STUDENT_PAGES = 8
STUDENT_JOBS = 64
STUDENT_EXERCISES = 200  # Stored, not concurrent.
STUDENT_STEP_EXERCISES = 100  # Further attempts at lesson steps, beyond STUDENT_EXERCISES.
STUDENT_BODY_BYTES = 8 * 2**20  # For bodies that the server process parses.
STUDENT_IMPORT_BYTES = 128 * 2**20

# For all guests together, who also share one STUDENT_JOBS.
GUEST_PAGES = 200

# Request and response bodies in transit, which are spooled to disk.
STUDENT_TRANSFER_BYTES = 256 * 2**20
TOTAL_TRANSFER_BYTES = 2048 * 2**20
STALL_SECONDS = 30

# Limits on products, which bound the time and the memory of one job.
TABLE_CELLS = 10_000_000  # rows × columns
DATA_VALUES = 10_000_000  # samples × (inputs + outputs)
PASS_COST = 10_000_000_000  # samples × parameters
PASS_VALUES = 100_000_000  # samples × units
BATCH_VALUES = 4_000_000  # batch size × units
TRACE_VALUES = 500_000  # traced samples × units
BINARY_TRACE_VALUES = 6_000_000  # the same, with a binary response
ENTRY_COST = 50_000_000_000  # steps × batch size × parameters
CHECK_COST = 30_000_000  # about layers × samples × parameters


def require_at_most(limit: int, amount: int, field: FieldPath, reason: str) -> None:
    if amount > limit:
        raise InputError(field, reason, amount=amount, limit=limit)
