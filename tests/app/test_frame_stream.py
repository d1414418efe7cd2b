"""`FrameStream`, on the application's own services, with no socket."""

import asyncio
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

import numpy as np
import pytest

from app.config import Settings
from app.domain.curve import COLUMNS
from app.domain.ownership import TEACHER
from app.errors import UnavailableError
from app.jobs.frames.encoding import encode_message
from app.main import create_app
from app.schemas.client_messages import Watch
from app.schemas.networks import NetworkPatch, NetworkSpec
from app.schemas.training import Playback, StepRequest
from app.services import frames
from app.services.frames import FrameStream
from app.services.inspection import InspectionService
from app.services.networks import NetworkService
from app.services.rate_policy import RatePolicy
from app.services.training import TrainingService
from app.storage.database import Database
from app.workers.inline import InlineJobExecutor
from engine.training.advance import advance
from tests.support.event_loop import start_tasks
from tests.support.messages import decode_message


@pytest.fixture
def open_stream(tmp_path):
    @asynccontextmanager
    async def open_stream():
        app = create_app(Settings(data_dir=tmp_path), database, InlineJobExecutor())
        services = app.state.services
        networks, training = services[NetworkService], services[TrainingService]
        stream = services[FrameStream](TEACHER)
        messages = stream.generate_messages()

        async def receive():
            return decode_message(encode_message(await anext(messages)))

        async def train(**request):
            await training.step(session, StepRequest(**request), lambda: asyncio.sleep(0, False))

        def watch(id=None, **view):
            stream.set_watch(Watch(type="watch", network=id or session.experiment.id, view=view))

        async with app.router.lifespan_context(app):
            session = await networks.create(TEACHER, NetworkSpec(data={"samples": 40}))
            watch()
            yield SimpleNamespace(
                **{"stream": stream, "session": session, "networks": networks},
                **{"training": training, "receive": receive, "train": train, "watch": watch},
            )

    with closing(Database(tmp_path)) as database:
        yield open_stream


async def test_next_frame_waits_for_the_acknowledgement_and_has_the_newest_state(open_stream):
    async with open_stream() as page:
        assert (await page.receive())["network"]["step"] == 0
        await page.train(steps=1)
        (pending,) = await start_tasks(page.receive())
        await page.train(steps=2)
        assert not pending.done()
        page.stream.acknowledge_frame()
        assert (await pending)["network"]["step"] == 3


async def test_only_new_parts_are_sent(open_stream):
    async with open_stream() as page:
        first = await page.receive()
        assert first["points"]["train_count"] == 20
        assert first["timeline"]["curve"]["kept_row_count"] == 0

        page.stream.acknowledge_frame()
        await page.train(epochs=2)
        second = await page.receive()
        curve = second["timeline"]["curve"]
        assert "points" not in second
        assert "changes" not in second["timeline"]
        assert curve["kept_row_count"] == 1
        assert curve["rows"].reshape(-1, len(COLUMNS) + 1)[:, :2].tolist() == [[2, 1], [4, 2]]

        page.stream.acknowledge_frame()
        await page.networks.update(page.session, NetworkPatch(training={"learning_rate": 0.5}))
        changes = [{"step": 4, "changed": {"learning_rate": 0.5}}]
        assert (await page.receive())["timeline"] == {"changes": changes}


async def test_playback_sends_progress_between_frames_until_a_pause(open_stream, monkeypatch):
    monkeypatch.setattr(RatePolicy, "get_frame_interval", lambda *_: 3600)
    async with open_stream() as page:
        await page.training.play(page.session, Playback())
        assert (await page.receive())["type"] == "frame"
        progress = await page.receive()
        run = page.session.experiment.run
        assert (progress["type"], progress["animation"]["keyframes"][0]) == ("progress", run.step)
        assert progress["animation"]["parameters"].tolist() == run.parameters.astype("f4").tolist()

        page.stream.acknowledge_frame()
        await page.training.pause(page.session)
        assert (await page.receive())["network"]["status"] == "paused"


async def test_slice_of_several_ticks_is_sent_as_keyframes_of_real_states(open_stream, monkeypatch):
    monkeypatch.setattr(RatePolicy, "get_frame_interval", lambda *_: 3600)
    monkeypatch.setattr(RatePolicy, "get_ticks_per_slice", lambda *_: 4)
    async with open_stream() as page:
        await page.training.play(page.session, Playback(epochs_per_second=500))
        first = page.session.experiment
        await page.receive()
        while len((animation := (await page.receive())["animation"])["keyframes"]) < 4 * 9:
            pass
    keyframes = animation["keyframes"].reshape(4, 9)
    assert (np.diff(keyframes[:, 0]) > 0).all()
    for row, parameters in zip(keyframes, animation["parameters"].reshape(4, -1), strict=True):
        run, metrics, *_ = advance(first.run, first.data, int(row[0]))
        np.testing.assert_array_equal(row[1:], np.array([run.epoch, *metrics], float))
        assert parameters.tolist() == run.parameters.astype("f4").tolist()


async def test_forward_graph_is_sent_once_for_each_small_architecture(open_stream):
    async with open_stream() as page:

        async def receive_after(**changes):
            page.stream.acknowledge_frame()
            await page.networks.update(page.session, NetworkPatch(**changes))
            frame = await page.receive()
            return {"forward_graph", "maps", "parameters"} & {*frame, *frame["payload"]}

        output = {"units": 1, "activation": "sigmoid"}
        assert await receive_after() == {"forward_graph", "parameters"}
        assert await receive_after(seed=1) == {"parameters"}
        assert await receive_after(layers=[{"units": 3}, output]) == {"forward_graph", "parameters"}
        assert await receive_after(layers=[{"units": 200}, output]) == {"maps"}
        assert await receive_after(layers=[{"units": 3}, output]) == {"forward_graph", "parameters"}


async def test_compared_network_is_updated_in_every_frame_under_load(open_stream, monkeypatch):
    monkeypatch.setattr(RatePolicy, "is_high_load", True)
    async with open_stream() as page:
        other = await page.networks.create(TEACHER, NetworkSpec())
        ids = {"network": page.session.experiment.id, "compare": other.experiment.id}
        page.stream.set_watch(Watch(type="watch", **ids))
        await page.training.play(page.session, Playback())
        for _ in range(3):
            assert (await page.receive())["comparison"]["network"]["id"] == ids["compare"]
            page.stream.acknowledge_frame()


async def test_notification_does_not_wait_for_the_acknowledgement(open_stream):
    async with open_stream() as page:
        await page.receive()
        notification = {"type": "notification", "event": "inbox"}
        page.stream.add_notification(notification)
        assert await page.receive() == notification


async def test_earlier_step_is_shown_without_changing_the_network(open_stream):
    async with open_stream() as page:
        await page.train(steps=9)
        page.watch(step=4)
        assert (await page.receive())["network"]["step"] == 4
        assert page.session.experiment.run.step == 9


async def test_missing_or_deleted_network_is_reported_and_unsubscribed(open_stream):
    async with open_stream() as page:
        await page.receive()
        assert page.session.has_subscribers
        page.stream.acknowledge_frame()
        await page.networks.delete(id := page.session.experiment.id, TEACHER)
        assert await page.receive() == {"type": "not_found", "id": id}
        assert not page.session.has_subscribers
        page.watch("unknown")
        assert await page.receive() == {"type": "not_found", "id": "unknown"}


async def test_frame_that_is_retried_after_a_failed_job_is_complete(open_stream, monkeypatch):
    diagnose = InspectionService.diagnose

    async def fail_once(*_):
        monkeypatch.setattr(InspectionService, "diagnose", diagnose)
        raise UnavailableError("worker")

    monkeypatch.setattr(frames, "RETRY_SECONDS", 0)
    monkeypatch.setattr(InspectionService, "diagnose", fail_once)
    async with open_stream() as page:
        frame = await page.receive()
        assert {"points", "diagnosis"} <= frame.keys()
        assert frame["timeline"].keys() == {"curve", "changes"}
