"""The magics in a real kernel, and what Python displays of large values."""

import base64
import io
import sys

import pytest
from jupyter_client import KernelManager
from PIL import Image

from pyoctlike import octave as oc


@pytest.fixture(scope="module")
def cell():
    """Runs a cell, and gives the contents of its messages by their kinds."""
    manager = KernelManager()
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]
    manager.start_kernel()
    client = manager.client()
    client.start_channels()

    def run(code, typed=()):
        found, lines = {}, iter(typed)

        def note(message):
            found.setdefault(message["msg_type"], []).append(message["content"])

        client.execute_interactive(
            code,
            timeout=60,
            output_hook=note,
            allow_stdin=True,
            stdin_hook=lambda message: client.input(next(lines)),
            stop_on_error=False,
        )
        found["printed"] = "".join(each["text"] for each in found.get("stream", ()))
        return found

    try:
        client.wait_for_ready(timeout=60)
        assert "error" not in run("%load_ext pyoctlike")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_values_go_in_and_out(cell):
    cell("x = 3; y = [1, 2]")
    assert cell("%%octave -i x,y -o z -o c\nz = x + y; c = {x}; x")["printed"] == "x = 3\n"
    assert cell("print(z.tolist(), c)")["printed"] == "[[4.0, 5.0]] [[3.0]]\n"
    assert cell("r = %octave -i y [y' * c{1}]';\nprint(r)")["printed"] == "[[3. 6.]]\n"
    assert cell("%octave_pull x\nprint(repr(x))")["printed"] == "3.0\n"


def test_names_may_have_spaces_after_their_commas_and_must_be_variables(cell):
    cell("p = 1; q = 2; beta = 5")
    cell("%%octave -i p, q -o u, v\nu = p; v = q;")
    assert "no variable 'beta'" in cell("%%octave -o beta\n1;")["printed"]
    assert cell("print(u, v, beta)")["printed"] == "1.0 2.0 5\n"


def test_figures_are_inline_once(cell):
    [shown] = cell("%%octave -s 400,300\nplot(1:3);")["display_data"]
    assert Image.open(io.BytesIO(base64.b64decode(shown["data"]["image/png"]))).size == (400, 300)
    assert "display_data" not in cell("%octave 1;")


def test_an_error_names_the_cause_and_keeps_the_workspace(cell):
    [error] = cell("%%octave\nkept = 2;\nnope(1)")["error"]
    assert "'nope' undefined" in error["traceback"][0]
    assert "no variable 'absent'" in cell("%octave -i absent 1")["printed"]
    assert cell("%octave kept")["printed"] == "kept = 2\n"


def test_a_cell_is_shown_as_numpy_and_run(cell):
    cell("A = [[1, 2], [3, 4]]")
    [shown] = cell("%%octave --numpy -i A -o B\nB = A' * A;")["display_data"]
    assert shown["data"]["text/plain"].endswith("B = A.T @ A\n")
    assert cell("print(B.sum())")["printed"] == "58.0\n"


def test_keyboard_asks_the_notebook(cell):
    found = cell("%%octave\nk = 1; keyboard; k", typed=["k = 5;", "dbcont"])
    assert found["printed"].endswith("k = 5\n")


def test_python_abridges_a_large_value_and_print_does_not():
    grid = oc.reshape(oc.colon(1, 2000), 40, 50)
    corners = [
        [str(row + 40 * column) if column >= 0 else "..." for column in (0, 1, 2, -1, 47, 48, 49)]
        for row in (1, 2, 3, 38, 39, 40)
    ]
    shown = [line.split() for line in repr(grid).splitlines()[1:]]
    assert shown == [*corners[:3], ["..."], *corners[3:]]
    assert repr(grid).startswith("40x50 double, abridged")
    assert str(grid) + "\n" == str(oc.disp(grid, nargout=1))
    assert repr(oc.magic(4)) == str(oc.magic(4))


@pytest.mark.parametrize(
    "code",
    [
        "rand(5000, 400)",
        "1:1e10",
        "eye(1e5)",
        "int8(ones(20, 20, 20))",
        "true(2000, 1) * 1i",
        "speye(5000)",
        "blanks(1e5)",
        "cell(100)",
        "{1, struct('deep', {{rand(100)}})}",
        "struct('a', rand(100))",
    ],
)
def test_every_kind_of_large_value_is_short(code):
    text = repr(oc.eval(code, nargout=1))
    assert "abridged" in text
    assert len(text) < 1000
