"""Each executor gives what NumPy gives when the traced function is called on arrays."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.graph import numpy_executor
from engine.graph.compiler import compile_graph
from engine.graph.native import executor as numba_executor
from engine.graph.program import ELEMENTWISE
from engine.graph.tracer import Graph

pytestmark = pytest.mark.parametrize("dtype", ["float64", "float32"])

EXECUTORS = numba_executor.run_program, numpy_executor.run_program
SIZES = st.integers(1, 40)


def assert_executors_match(function, *arrays, ulp_count=0, absolute_error=0):
    dtype = arrays[0].dtype
    with np.errstate(all="ignore"):
        expected = np.asarray(function(*arrays), dtype)
    graph = Graph(dtype.name, table_width=1)
    variables = [graph.create_variable(*array.shape) for array in arrays]
    graph.start_function()
    graph.emit(function(*variables))
    program, indices = compile_graph(graph), np.zeros(1, np.intp)
    info = np.finfo(dtype)
    for run_program in EXECUTORS:
        memory = program.create_memory(*(array.ravel() for array in arrays))
        memory[program.variables[-1].stop :] = np.nan  # No result may depend on the padding.
        actual = run_program(program, memory, indices, np.zeros((1, 1), dtype), indices)
        np.testing.assert_allclose(
            actual,
            expected.ravel(),
            rtol=ulp_count * info.eps,
            atol=max(absolute_error, ulp_count * float(info.smallest_subnormal)),
        )


def create_special_values(dtype):
    info = np.finfo(dtype)
    magnitudes = [0, info.smallest_subnormal, info.tiny, info.eps, 0.5, 1, 2, info.max, np.inf]
    magnitudes += [np.log(info.max) + offset for offset in (-1, 1, 10)]
    return np.array([*magnitudes, *np.negative(magnitudes), np.nan], dtype)


@pytest.mark.parametrize("name", ELEMENTWISE)
def test_primitive_matches_numpy_from_tiny_to_infinite_arguments(dtype, name):
    ufunc, rng = getattr(np, name), np.random.default_rng(0)
    special = create_special_values(dtype)
    if ufunc.nin == 2:
        assert_executors_match(ufunc, *np.meshgrid(special, special))
        return
    signs = rng.choice([-1, 1], 20_000)
    values = [special, signs * 10 ** rng.uniform(-30, 30, 20_000), rng.uniform(-50, 50, 20_000)]
    assert_executors_match(ufunc, np.concatenate(values).astype(dtype), ulp_count=6)


@given(SIZES, SIZES, SIZES, st.booleans(), st.booleans())
def test_matmul_is_exact_for_any_shape_and_layout(dtype, m, k, n, transpose_left, transpose_right):
    rng = np.random.default_rng(m * k * n)
    left = rng.integers(-9, 9, (k, m) if transpose_left else (m, k)).astype(dtype)
    right = rng.integers(-9, 9, (n, k) if transpose_right else (k, n)).astype(dtype)
    assert_executors_match(
        lambda a, b: (a.T if transpose_left else a) @ (b.T if transpose_right else b), left, right
    )


def test_large_products_between_other_operations_and_inside_a_concatenation(dtype):
    a = np.random.default_rng(0).integers(-2, 3, (90, 90)).astype(dtype)
    assert_executors_match(lambda a: np.concatenate([a[:, :1], (a @ a + 1) @ a.T], axis=1), a)


@pytest.mark.parametrize(
    "function",
    [
        lambda a: a.sum(),
        lambda a: a[:, ::2].sum(),
        lambda a: a.sum(axis=0),
        lambda a: a.T.sum(axis=1, keepdims=True),
        lambda a: a.max(axis=0),
        lambda a: a.argmax(axis=0),
        lambda a: (a - a[:, :1]) * a[0] + a[-1, -1],
        lambda a: (b := a + 1) * b - b[0],
        lambda a: (b := a * 2)[:, :1] + b,
        lambda a: a * 2 + a[:1] * 2 + a[-1:] * 2 + a[:, :1] * 2 + a * 2,
        lambda a: np.concatenate([np.concatenate([a, -a], axis=1).ravel(), a.T.ravel()]),
        lambda a: np.concatenate([np.ones_like(a), a.sum(axis=1, keepdims=True)], axis=1),
    ],
)
@given(SIZES, SIZES)
def test_reductions_views_and_broadcasts_are_exact(dtype, function, row_count, column_count):
    rng = np.random.default_rng(row_count * column_count)
    assert_executors_match(function, rng.integers(-3, 3, (row_count, column_count)).astype(dtype))


def test_nan_wins_a_maximum(dtype):
    a = np.array([[1, np.nan, 2, 5], [np.nan, 3, 2, np.nan], [9, np.nan, 1, np.nan]], dtype)
    assert_executors_match(lambda a: a.max(axis=0), a)
    assert_executors_match(lambda a: a.argmax(axis=0), a)


@pytest.mark.parametrize("run_program", EXECUTORS)
def test_variables_persist_across_calls_and_rows_are_taken_in_order(dtype, run_program):
    graph = Graph(dtype, table_width=2)
    total = graph.create_variable(2)
    add_row = graph.start_function()
    new_total = total + graph.take_rows(1)[0]
    graph.emit(total)  # Read after its replacement is computed, so that cannot be done in place.
    graph.assign(total, new_total)
    program = compile_graph(graph)
    memory, table = program.create_memory(0), np.array([[1, 10], [2, 20], [4, 40]], dtype)
    results = run_program(program, memory, np.full(3, add_row), table, np.array([2, 0, 1]))
    assert results.tolist() == [0, 0, 4, 40, 5, 50]
    assert memory[program.variables[0]].tolist() == [7, 70]


@pytest.mark.parametrize("run_program", EXECUTORS)
def test_repeated_operation_is_shared_until_its_input_is_assigned(dtype, run_program):
    graph = Graph(dtype, table_width=1)
    x = graph.create_variable(2)
    graph.start_function()
    graph.assign(x, x * 3 + x * 3)
    graph.emit(x * 3)
    program, indices = compile_graph(graph), np.zeros(1, np.intp)
    assert [operation.primitive for operation in program.functions[0]].count("multiply") == 2
    memory = program.create_memory(np.array([1, 2]))
    results = run_program(program, memory, indices, np.zeros((1, 1), dtype), indices)
    assert results.tolist() == [18, 36]


def test_branching_on_a_tracer_or_an_unknown_function_is_an_error(dtype):
    graph = Graph(dtype)
    graph.start_function()
    variable = graph.create_variable(3)
    for function in (bool, np.arctan, np.cumsum):
        with pytest.raises(TypeError):
            function(variable)
