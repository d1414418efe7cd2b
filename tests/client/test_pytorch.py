"""Imports match PyTorch, directly and through its ONNX exporter. Skipped without PyTorch."""

import numpy as np
import pytest

import glassnet

torch = pytest.importorskip("torch")
nn, F = torch.nn, torch.nn.functional

pytestmark = pytest.mark.filterwarnings("ignore")

X = torch.randn(50, 3, 4, generator=torch.Generator().manual_seed(0))
LABELS = torch.arange(50) % 3
# Before opset 20 there is no Gelu operator, so its formula is exported.
EXPORT_OPTIONS = [{"dynamo": True}, {"dynamo": False}, {"dynamo": False, "opset_version": 17}]


class CustomModule(nn.Module):
    """Its layers are declared out of order, and its activations are functions."""

    def __init__(self, activate=torch.sin, finish=lambda z: z, output_count=3):
        super().__init__()
        self.last, self.first = nn.Linear(5, output_count, bias=False), nn.Linear(12, 5)
        self.activate, self.finish = activate, finish

    def forward(self, x):
        return self.finish(self.last(self.activate(self.first(x.view(len(x), -1)))))


class FunctionalDropout(nn.Module):
    def forward(self, z):
        return F.dropout(z.tanh(), 0.2, self.training)


def export_onnx(model, directory, options):
    if options["dynamo"]:
        pytest.importorskip("onnxscript")
    torch.onnx.export(model, (X[:1],), directory / "model.onnx", external_data=False, **options)
    return directory / "model.onnx"


def create_sequential(seed):
    torch.manual_seed(seed)
    rng, width, modules = np.random.default_rng(seed), 12, [nn.Flatten()]
    for activation in rng.permutation(
        [nn.Tanh(), nn.ReLU(True), nn.Sigmoid(), nn.LeakyReLU(), nn.Softplus()]
    ):
        modules += nn.Linear(width, width := int(rng.integers(2, 9))), activation, nn.Dropout()
    return nn.Sequential(*modules, nn.Linear(width, 3))


def assert_outputs_match(network, expected):
    np.testing.assert_allclose(network.predict(X), expected.detach(), atol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_logits_become_a_softmax(client, seed):
    model = create_sequential(seed)
    random_state = torch.get_rng_state()
    network = client.import_model(model, X, LABELS)
    assert model.training
    assert torch.equal(random_state, torch.get_rng_state())
    logits = model.eval()(X)
    assert_outputs_match(network, logits.softmax(1))
    assert network.get_summary()["train_loss"] == pytest.approx(
        F.cross_entropy(logits, LABELS).item(), 1e-5
    )


@pytest.mark.parametrize(
    ("options", "y", "convert"),
    [
        ({"finish": lambda z: F.log_softmax(z, 1)}, LABELS, torch.exp),
        ({"output_count": 1, "finish": torch.squeeze}, LABELS % 2, lambda z: z.sigmoid()[:, None]),
        ({"activate": lambda z: torch.exp(-(z**2))}, X[:, 0, :3], lambda z: z),
    ],
)
def test_own_forward_matches(client, options, y, convert):
    model = CustomModule(**options)
    assert_outputs_match(client.import_model(model, X, y), convert(model(X)))


@pytest.mark.parametrize(
    ("module", "name"),
    [
        (nn.GELU(), "exact GELU"),
        (nn.ELU(0.5), r"ELU\(alpha=0.5"),
        (lambda z: (z >= 0).float(), "code in forward"),
        (nn.LeakyReLU(0.2), r"LeakyReLU\(negative_slope=0.2"),
        (nn.ReLU6(), "ReLU6"),
        (nn.BatchNorm1d(5), "BatchNorm1d"),
        (lambda z: z.relu() + z, "code in forward"),
    ],
)
def test_unsupported_layer_is_named(client, module, name):
    with pytest.raises(glassnet.ModelError, match=name):
        client.import_model(CustomModule(module), X, LABELS)


@pytest.mark.parametrize("uses_dynamo", [True, False])
def test_onnx_file_matches(client, tmp_path, caplog, uses_dynamo):
    caplog.set_level("ERROR")  # The exporter warns of optional packages.
    for model in (create_sequential(0).eval(), CustomModule(finish=lambda z: z.softmax(1)).eval()):
        path = export_onnx(model, tmp_path, {"dynamo": uses_dynamo})
        outputs = model(X) if isinstance(model, CustomModule) else model(X).softmax(1)
        assert_outputs_match(client.import_model(path, X, LABELS), outputs)


@pytest.mark.parametrize(
    ("activate", "name"),
    [
        (nn.ELU(), "elu"),
        (nn.GELU(approximate="tanh"), "gelu"),
        (nn.SiLU(inplace=True), "silu"),
        (lambda z: (z > 0).float(), "step"),
    ],
)
@pytest.mark.parametrize("export_options", [None, *EXPORT_OPTIONS], ids=str)
def test_further_activation_matches(client, tmp_path, caplog, activate, name, export_options):
    caplog.set_level("ERROR")
    torch.manual_seed(0)
    model = CustomModule(activate).eval()
    source = export_onnx(model, tmp_path, export_options) if export_options else model
    network = client.import_model(source, X, LABELS)
    assert network.get_summary()["layers"][0]["activation"] == name
    assert_outputs_match(network, model(X).softmax(1))


@pytest.mark.parametrize("export_options", EXPORT_OPTIONS, ids=str)
def test_exact_gelu_in_an_onnx_file_is_refused(client, tmp_path, caplog, export_options):
    caplog.set_level("ERROR")
    path = export_onnx(CustomModule(nn.GELU()).eval(), tmp_path, export_options)
    with pytest.raises(glassnet.ModelError, match=r'operator (Erf|Gelu\(approximate="none")'):
        client.import_model(path, X, LABELS)


@pytest.mark.parametrize(
    ("activate", "expected"),
    [
        (nn.Sequential(nn.Tanh(), nn.Dropout(0.1)), 0.1),
        (nn.Sequential(nn.Dropout(0.3, inplace=True), nn.ReLU()), 0.3),
        (nn.Sequential(nn.ELU(), nn.Dropout(0.5), nn.Dropout(0.5)), 0.75),
        (FunctionalDropout(), 0.2),
        (nn.Sequential(nn.Dropout(0.3), nn.Tanh()), 0),
        (nn.Sequential(nn.Tanh(), nn.AlphaDropout(0.3)), 0),
        (nn.Sequential(nn.Tanh(), nn.Dropout(1)), 0),
    ],
)
def test_dropout_is_imported_or_reported(client, caplog, activate, expected):
    model = CustomModule(activate).eval()
    network = client.import_model(model, X, LABELS)
    assert [layer["dropout"] for layer in network.get_summary()["layers"]] == [expected, 0]
    assert ("before Linear layer 2 is not imported" in caplog.text) == (not expected)
    assert_outputs_match(network, model(X).softmax(1))
    caplog.clear()


def test_watched_autograd_gradients_are_right(client):
    model = nn.Sequential(nn.Flatten(), nn.Linear(12, 16), nn.ReLU(), nn.Linear(16, 3))
    optimizer = torch.optim.Adam(model.parameters(), 0.05)
    with client.watch(model, X, LABELS) as recorder:
        for step in range(1, 301):
            batch = torch.randint(len(X), (10,))
            optimizer.zero_grad()
            F.cross_entropy(model(X[batch]), LABELS[batch]).backward()
            optimizer.step()
            recorder.log(
                step, gradients=[parameter.grad for parameter in model.parameters()], samples=batch
            )
    assert (recorder.network.get_summary()["step"], recorder.gradient_fault) == (300, None)
    assert_outputs_match(recorder.network, model(X).softmax(1))


@pytest.mark.parametrize(
    ("model", "problem"),
    [
        (nn.Sequential(nn.Flatten(), nn.Linear(12, 4), nn.Dropout(), nn.Linear(4, 3)), "dropout"),
        (CustomModule(), "layer 2 is frozen, or has no bias"),
    ],
)
def test_gradient_that_cannot_be_checked_raises_no_alarm(client, caplog, model, problem):
    with client.watch(model, X, LABELS) as recorder:
        F.cross_entropy(model(X), LABELS).backward()
        recorder.log(1, gradients=[parameter.grad for parameter in model.parameters()])
    assert (recorder.gradient_fault, problem in caplog.text) == (None, True)
    caplog.clear()
