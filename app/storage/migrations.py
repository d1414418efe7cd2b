"""The schema. A database's `user_version` counts the scripts that have run on it.

A released script never changes: add another.
"""

import json

import msgpack

_OWNED_TABLES = ("networks", "tables", "progress", "exercises", "sweeps")
# Whether `{0}` is the teacher, a student, either one's shared copies, or a class's handouts.
_IS_OWNER = """(
    {0} IN ('teacher', 'shared by teacher')
    OR EXISTS (SELECT 1 FROM students WHERE id = replace({0}, 'shared by ', ''))
    OR EXISTS (SELECT 1 FROM classes WHERE code = replace({0}, 'handed to ', ''))
)"""
_OWNER_RULES = "".join(
    f"""
    DELETE FROM {table} WHERE NOT {_IS_OWNER.format(f"{table}.owner")};
    CREATE TRIGGER {table}_need_an_owner BEFORE INSERT ON {table}
    WHEN NOT {_IS_OWNER.format("NEW.owner")} BEGIN SELECT RAISE(ABORT, 'no owner'); END;
    """
    for table in _OWNED_TABLES
)

MIGRATIONS = [
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

    CREATE TABLE networks (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        generation INTEGER NOT NULL,
        undoable INTEGER NOT NULL,
        updated REAL NOT NULL,
        standing TEXT NOT NULL  -- JSON: what a list shows, so that it need not open each network
    );
    CREATE INDEX networks_by_owner ON networks (owner, updated);

    CREATE TABLE datasets (key TEXT PRIMARY KEY, value BLOB NOT NULL);

    CREATE TABLE generations (
        network TEXT NOT NULL REFERENCES networks ON DELETE CASCADE,
        generation INTEGER NOT NULL,
        dataset TEXT NOT NULL REFERENCES datasets,
        PRIMARY KEY (network, generation)
    );
    CREATE INDEX generations_by_dataset ON generations (dataset);
    CREATE TRIGGER drop_unused_dataset AFTER DELETE ON generations BEGIN
        DELETE FROM datasets WHERE key = OLD.dataset
        AND NOT EXISTS (SELECT 1 FROM generations WHERE dataset = OLD.dataset);
    END;

    CREATE TABLE parts (
        network TEXT NOT NULL,
        generation INTEGER NOT NULL,
        name TEXT NOT NULL,
        value BLOB NOT NULL,
        PRIMARY KEY (network, generation, name),
        FOREIGN KEY (network, generation) REFERENCES generations ON DELETE CASCADE
    );

    CREATE TABLE blobs (key TEXT PRIMARY KEY, content BLOB NOT NULL);

    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        rows INTEGER NOT NULL,
        updated REAL NOT NULL,
        summary TEXT NOT NULL,  -- JSON
        file TEXT NOT NULL REFERENCES blobs,
        value TEXT NOT NULL REFERENCES blobs
    );
    CREATE INDEX tables_by_owner ON tables (owner, updated);

    CREATE TABLE classes (
        code TEXT PRIMARY KEY,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        state TEXT NOT NULL,
        capacity INTEGER NOT NULL
    );
    CREATE TABLE students (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL
    );
    CREATE TABLE tokens (
        hash TEXT PRIMARY KEY,
        student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
        created REAL NOT NULL
    );

    CREATE TABLE challenges (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        created REAL NOT NULL,
        rules TEXT NOT NULL,  -- JSON
        public BLOB NOT NULL,
        hidden BLOB NOT NULL
    );
    CREATE TABLE entries (
        challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
        student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
        created REAL NOT NULL,
        settings TEXT NOT NULL,  -- JSON
        result TEXT NOT NULL  -- JSON
    );
    CREATE INDEX entries_by_challenge ON entries (challenge, created);

    CREATE TABLE progress (
        owner TEXT NOT NULL,
        lesson TEXT NOT NULL,
        step TEXT NOT NULL,
        network TEXT,
        prediction INTEGER,
        done INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (owner, lesson, step)
    );
    CREATE TABLE exercises (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        updated REAL NOT NULL,
        value TEXT NOT NULL  -- JSON
    );
    CREATE INDEX exercises_by_owner ON exercises (owner, updated)
    """,
    """
    ALTER TABLE parts ADD COLUMN checksum INTEGER;
    UPDATE parts SET checksum = crc32(value);
    ALTER TABLE datasets ADD COLUMN checksum INTEGER;
    UPDATE datasets SET checksum = crc32(value);
    ALTER TABLE challenges ADD COLUMN public_checksum INTEGER;
    ALTER TABLE challenges ADD COLUMN hidden_checksum INTEGER;
    UPDATE challenges SET public_checksum = crc32(public), hidden_checksum = crc32(hidden);

    CREATE TABLE sweeps (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        created REAL NOT NULL,
        fingerprint TEXT NOT NULL,  -- of the network's settings and data
        listing TEXT NOT NULL,  -- JSON
        value BLOB NOT NULL,
        checksum INTEGER NOT NULL
    );
    CREATE INDEX sweeps_by_owner ON sweeps (owner, created);
    """
    + _OWNER_RULES
    + """
    DELETE FROM blobs WHERE key NOT IN (SELECT file FROM tables UNION SELECT value FROM tables);

    -- A trained run that only Undo could reach becomes a network of its own.
    CREATE TEMP TABLE kept AS
    SELECT lower(hex(randomblob(6))) AS id, network, generation, dataset, (
        SELECT describe_trained_run(run.value, scores.value, source.value, future.value)
        FROM parts run JOIN parts scores USING (network, generation)
        JOIN parts source USING (network, generation) JOIN parts future USING (network, generation)
        WHERE run.network = generations.network AND run.generation = generations.generation
        AND run.name = 'run' AND scores.name = 'scores'
        AND source.name = 'source' AND future.name = 'future'
    ) AS standing
    FROM generations WHERE generation < (SELECT generation FROM networks WHERE id = network);
    DELETE FROM kept WHERE standing IS NULL;
    INSERT INTO networks
    SELECT kept.id, owner, ltrim(substr(name, 1, 90) || ' #' || (kept.generation + 1)), 0, 0,
        updated - networks.generation + kept.generation, kept.standing
    FROM kept JOIN networks ON networks.id = kept.network;
    INSERT INTO generations SELECT id, 0, dataset FROM kept;
    INSERT INTO parts
    SELECT id, 0, name, value, checksum FROM kept JOIN parts USING (network, generation);
    DROP TABLE kept
    """,
    """
    ALTER TABLE students ADD COLUMN roster_id TEXT;
    ALTER TABLE students ADD COLUMN link_nonce INTEGER NOT NULL DEFAULT 0;
    CREATE UNIQUE INDEX students_by_roster_id ON students (class, roster_id);
    INSERT INTO secrets VALUES ('link_key', hex(randomblob(32)));

    CREATE TABLE inbox_items (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        created REAL NOT NULL,
        kind TEXT NOT NULL,
        title TEXT NOT NULL,
        content TEXT NOT NULL,
        target TEXT NOT NULL,
        fingerprint TEXT,
        due_at TEXT,  -- ISO 8601, with the teacher's offset
        max_attempts INTEGER,
        withdrawn INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX inbox_items_by_class ON inbox_items (class, created);
    INSERT INTO inbox_items (id, class, created, kind, title, content, target)
    SELECT id, code, updated, 'handout', networks.name, 'network', id
    FROM networks JOIN classes ON owner = 'handed to ' || code
    UNION ALL SELECT id, code, updated, 'handout', tables.name, 'table', id
    FROM tables JOIN classes ON owner = 'handed to ' || code
    UNION ALL SELECT id, class, created, 'challenge', json_extract(rules, '$.title'),
        'challenge', id
    FROM challenges;

    CREATE TABLE receipts (
        item TEXT NOT NULL REFERENCES inbox_items ON DELETE CASCADE,
        student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
        opened REAL,
        work TEXT,  -- The id of the student's copy, or of their latest exercise.
        copied REAL,  -- A copy that was last updated before this is unchanged.
        due_at TEXT,
        max_attempts INTEGER,
        PRIMARY KEY (item, student)
    ) WITHOUT ROWID;
    CREATE INDEX receipts_by_student ON receipts (student, work);

    CREATE TABLE submissions (
        id TEXT PRIMARY KEY,
        item TEXT NOT NULL REFERENCES inbox_items ON DELETE CASCADE,
        student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
        created REAL NOT NULL,
        score REAL NOT NULL,
        work TEXT NOT NULL  -- An exercise's id, or as JSON a lesson's steps or an entry's settings.
    );
    CREATE INDEX submissions_by_item ON submissions (item, student, created, score, id);
    CREATE INDEX submissions_by_student ON submissions (student);

    -- What a class's report shows, so that it need not parse each exercise.
    ALTER TABLE exercises ADD COLUMN kind TEXT;
    ALTER TABLE exercises ADD COLUMN score REAL;
    ALTER TABLE exercises ADD COLUMN mistakes TEXT;
    UPDATE exercises SET kind = json_extract(value, '$.kind'),
        score = json_extract(value, '$.score'),
        mistakes = (
            SELECT group_concat(json_extract(mark.value, '$.mistake'))
            FROM json_each(exercises.value, '$.marks') AS mark
        )
    WHERE json_valid(value);
    CREATE INDEX exercise_results ON exercises (owner, kind, score, mistakes)
    """,
]


def describe_trained_run(*parts: bytes) -> str | None:
    """The `standing` column of a format-1 generation; None if it is untrained or damaged."""
    try:
        run, metrics, source, future = map(msgpack.unpackb, parts)
        names = "train_loss", "test_loss", "train_accuracy", "test_accuracy"
        network = run["network"]
        list_fields = dict(zip(names, metrics, strict=False)) | {
            "status": "paused",
            "step": run["step"],
            "epoch": run["epoch"],
            "dataset": (source or {}).get("dataset"),
            "table_name": None,
            "forked_from": None,
            "widths": [network["inputs"], *(layer["units"] for layer in network["layers"])],
        }
    except ValueError, KeyError, TypeError:
        return None
    return json.dumps(list_fields) if run["step"] or future else None
