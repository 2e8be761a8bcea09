"""When native code is entered and left, and what it must not be trusted with."""

import os
import sys

import pytest

from pyoctlike.runtime.loops import Loop
from pyoctlike.runtime.session import Session

SUM = "s = 0; for k = 1:50, s = s + k; end, disp(s)"


def setting(mode):
    return os.environ | {"PYOCTLIKE_NATIVE": mode}


CASES = {
    "a copy made before is not written": "x = 1:5; x = x + 0; y = x; for k = 1:5, x(k) = 0; end",
    "a field's copy is not written": "s.v = [1 2 3]; t = s; v = s.v; for k = 1:3, s.v(k) = 0; end",
    "the array that is walked": "x = [1 2 3]; s = 0; for v = x, x(3) = 9; s = s + v; end",
    "writes before a failed guard are undone": (
        "x = zeros(1, 5); for k = 1:5, x(k) = x(k) + 1; x(1) = x(1) + rand; y = sqrt(3 - k); end"
    ),
    "an index out of range": "x = [1 2 3]; s = 0; for k = 1:5, s = s + x(k); end",
    "growth": "x = [1 2]; A = [1 2; 3 4]; for k = 1:9, x(k) = k; A(k, 3) = k; end",
    "sparse products": (
        "s.A = sprand(7, 5, 0.5); B = s.A' * s.A; x = rand(5, 1); X = rand(3, 7); f = @(v) B * v; "
        "for k = 1:5, y = s.A * x; x = f(s.A' * y) / 9; Z = s.A' * X'; "
        "if k == 3, B = B + speye(5); end, end"
    ),
    "a sparse factor of the wrong size": (
        "A = sprand(4, 4, 0.5); x = rand(4, 1); "
        "for k = 4:-1:1, y = A * x(1:max(k + 1, 3) - (k > 3)); end"
    ),
    "an empty inner loop": "for k = 3:-1:0, for j = 1:k, s = j; end, end",
    "a step that is not whole": "s = 0; for t = 0:0.1:0.7, s = s + t; end",
    "an endless range": "for k = 1:Inf, if k > 5, break; end, end",
    "many draws": "s = 0; for k = 1:3000, s = s + rand * randn; if k == 9, disp(s); end, end",
    "the old generator": (
        "rand('seed', 1); randn('seed', 1); s = 0; for k = 1:9, if k > 4, s = s + rand; end, end"
    ),
    "a function that is redefined": (
        "1; function y = f(x), y = x; end\ns = 0; for n = 1:2, for k = 1:3, s = s + f(k); end\n"
        "eval('function y = f(x), y = -2 * x; end'); end"
    ),
    "a variable that comes to hide a function": (
        "s = 0; for n = 1:2, for k = 1:3, s = s + abs(k); end, eval('abs = [7 8 9];'); end"
    ),
    "a handle that changes": (
        "s = 0; fs = {@(x) x, @(x) 2 * x, @cos}; for n = 1:3, f = fs{n}; "
        "for k = 1:3, s = s + f(k); end, end"
    ),
    "text of both kinds": (
        """a = ''; b = ""; t = 'xyz'; for k = 1:3, a = [a, t(k)]; b = [b, "q"]; c = ["ab", "c"]; """
        """d = [t; t]; for e = t, f = e; end, end"""
    ),
    "a factor that is another name of the other": (
        "x = rand(9, 1); y = x; X = rand(9, 5); Y = X; for k = 1:4, "
        "a = x' * y; B = X' * Y; if k == 2, y = y + 1; Y = Y + 1; end, end"
    ),
    "arrays that prove to be one number": (
        "x = rand(1, 5); for k = 4:-1:0, a = x(1:k); b = sum(a); c = a .^ 2; d = exp(a); "
        "e = a * a'; f = find(x > k / 5); g = x(f); end"
    ),
    "a class that changes": (
        "s = 0; f = 0; p = int8([90 90 90]); for k = 1:3, s = s + p(k); t = f + 1; f = k > 1; end"
    ),
    "deleting": (
        "r = rand(1, 4); c = rand(5, 1); t = 'abcd'; s.v = [1 2 3 4 5]; for k = 1:5, "
        "c(1) = []; s.v(ceil(end / 2)) = []; t(end) = []; r(end) = []; end"
    ),
    "a stack": (
        "stack = [9 8]; s = 0; while !isempty(stack), n = stack(end); stack(end) = []; s += n; "
        "if n > 1, stack(end + 1) = n - 1; stack(end + 1) = n - 2; end, end"
    ),
    "a length that proves to be one number": (
        "x = rand(1, 6); m = [2 3]; for k = 1:2, a = reshape(x, m(k:k), []); "
        "b = reshape(x, [], m(k:k)); end"
    ),
    "a transpose that outlives the loop": (
        "A = randn(40); x = randn(40, 1); for k = 1:3, B = A'; end, y = B * x; d = dot(B, B);"
    ),
    "a logical times a complex number": (
        "z = 2i * -1; for k = 1:3, s = k; if k == 3, w = true * z; end, end"
    ),
    "a field that is passed beside its struct, and then changed": (
        "1; function s = f(s, old), s.A(1) += 5; s.B = old' * s.A; s.C = s.A * old'; end\n"
        "s.A = rand(3); s.B = s.C = zeros(3); for k = 1:4, s = f(s, s.A); end"
    ),
    "a branch with calls that have no native code": (
        "f = @(x) 1; g = @feval; v = 1:3; s = 0; for k = 1:5, s += 1; "
        "if k == 2, s = v(f({1})); elseif k == 4, s = g(f, k); end, end"
    ),
    "numbers that are no characters": (
        "t = 'abcdef'; v = [65.5 -0.4 255.5 -0.5 66 NaN]; for k = 1:6, t(k) = v(k); end"
    ),
    "a global": "global g; g = 0; for k = 1:4, g = g + k; end",
    "recursion that goes too deep": (
        "1; function y = f(n), if n < 1, y = 0; else, y = 1 + f(n - 1); end, end\n"
        "a = f(20); b = f(300);"
    ),
    "an error in a try": (
        "x = [1 2 3]; s = 0; for n = 1:3, try, for k = 1:n + 1, s = s + x(k); end\n"
        "catch e, disp(e.message); clear e; end, end"
    ),
    "more writes than can be undone": (
        "x = zeros(1, 70000); for n = 1:2, for k = 1:70000, x(k) = x(k) + n; end, end, x = sum(x);"
    ),
}


@pytest.mark.parametrize("code", CASES.values(), ids=CASES)
def test_the_tiers_agree(in_both_tiers, code):
    assert in_both_tiers(code), in_both_tiers.reasons


@pytest.mark.parametrize("index", ["0", "-1", "4", "1.5", "NaN", "Inf", "2^63", "-2^63", "1e300"])
def test_no_bad_index_reaches_memory(in_both_tiers, index):
    uses = ["s = x(j);", "s = x(1, j);", "s = x([1 j]);", "x(j) = 1;", "x(j, j) = 1;", "s = c{j};"]
    loops = (
        f"x = [1 2 3]; try, for j = [1 {index}], {use} end, catch e, disp(e.message); end\n"
        for use in uses
    )
    assert in_both_tiers(f"c = {{1, 2}}; {''.join(loops)} clear e") >= len(uses)


def test_a_file_that_comes_to_shadow_a_builtin_is_called(in_both_tiers, folder):
    folder({"mine/abs.m": "function y = abs(x)\n y = 100;\nend"})
    assert (
        in_both_tiers("s = 0; for n = 1:2, for k = 1:3, s += abs(k); end, addpath mine; end") == 6
    )


def test_a_long_loop_becomes_native_by_itself(run_in):
    outcome, (site,) = run_in("on", "s = 0; for k = 1:1e7, s = s + k; end")
    assert outcome.variables["s"][-1] == repr([[1e7 * (1e7 + 1) / 2]])
    assert site.versions.work > 0


def test_nothing_is_imported_for_a_short_loop_or_when_it_is_off(python):
    script = (
        "import sys; from pyoctlike.runtime.session import Session; Session().run(sys.argv[1]); "
        "print([name for name in sys.modules if 'native' in name or 'llvmlite' in name])"
    )
    short = python("-c", script, SUM, env=setting("on"))
    long = python("-c", script, "for k = 1:3e6, s = k * k; end", env=setting("off"))
    assert (short.stdout, long.stdout) == ("1275\n[]\n", "[]\n")


def test_it_runs_without_llvmlite(python):
    script = (
        "import sys; sys.modules['llvmlite'] = None; "
        "from pyoctlike.runtime.session import Session; Session().run(sys.argv[1])"
    )
    finished = python("-c", script, SUM, env=setting("force"))
    assert (finished.stdout, finished.stderr) == ("1275\n", "")


def test_the_profile_says_what_was_compiled_and_why_the_rest_was_not(command, folder):
    pytest.importorskip("llvmlite")
    folder(slow="for n = 1:2\n for k = 1:9, s = sqrt(8 - k); end\n disp(n)\nend")
    finished = command("run", "--profile", "slow.m", env=setting("force"))
    assert finished.stdout == "1\n2\n"
    assert "slow.m:1  not compiled: at slow.m:3, it calls disp for its effect" in finished.stderr
    assert "slow.m:2  compiled: 16 iterations ran natively" in finished.stderr
    assert "2 went back to the bytecode: at slow.m:2" in finished.stderr


def test_a_misspelt_setting_is_refused(command):
    finished = command("run", "--eval", SUM, env=setting("no"))
    assert "PYOCTLIKE_NATIVE must be on, off or force, not 'no'" in finished.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_a_native_loop_and_its_variables_are_whole(python):
    pytest.importorskip("llvmlite")
    # The timer counts this process's own CPU time, so it goes off inside the native loop.
    script = """
import signal, sys
from pyoctlike.runtime.session import Session
session = Session()
session.run("for k = 1:2, end")
signal.signal(signal.SIGVTALRM, lambda *_: signal.raise_signal(signal.SIGINT))
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
try:
    session.run("x = [0 0]; n = 0; while true, x(1) += 1; for j = 1:9, n += 1; end, x(2) += 1; end")
except KeyboardInterrupt as stop:
    import traceback
    print("_poll" in [frame.name for frame in traceback.extract_tb(stop.__traceback__)])
session.run("disp(n > 0 && isequal(x, [n n] / 9))")
"""
    finished = python("-c", script, env=setting("force"))
    assert finished.stdout == "True\n1\n", finished.stderr


@pytest.mark.parametrize(
    "endless",
    [
        "n = 0; while true, n += 1; end",
        "1; function y = f(n), y = 1; if n > 0, y = f(n - 1) + f(n - 1); end, end\nf(99);",
    ],
    ids=["loop", "recursion"],
)
def test_an_exception_from_another_thread_stops_native_code(python, endless):
    pytest.importorskip("llvmlite")
    # The other thread can see `_poll` at the top only while native code is running.
    script = """
import ctypes, os, sys, threading, time
from pyoctlike.runtime.session import Session
main = threading.get_ident()
def stop():
    while sys._current_frames()[main].f_code.co_name != "_poll":
        time.sleep(0.01)
    send = ctypes.pythonapi.PyThreadState_SetAsyncExc
    send(ctypes.c_ulong(main), ctypes.py_object(KeyboardInterrupt))
threading.Thread(target=stop, daemon=True).start()
limit = threading.Timer(60, os._exit, [1])
limit.start()
try:
    Session().run(sys.argv[1])
except KeyboardInterrupt:
    print("stopped")
finally:
    limit.cancel()
"""
    finished = python("-c", script, endless, env=setting("force"))
    assert finished.stdout == "stopped\n", finished.stderr


def test_only_a_sound_cached_object_is_used(tmp_path, monkeypatch):
    machine = pytest.importorskip("pyoctlike.runtime.native.machine")
    monkeypatch.setenv("PYOCTLIKE_CACHE", str(tmp_path))
    compiled, compile_it = [], machine._object_code
    monkeypatch.setattr(
        machine, "_object_code", lambda *given: compiled.append(1) or compile_it(*given)
    )

    def object_for(number):
        compiled.clear()
        text = f"define i64 @run() {{\nret i64 {number}\n}}"
        return machine.cached_object(text, machine._target_machine()), bool(compiled)

    code, _ = object_for(1)
    (entry,) = tmp_path.iterdir()
    sound = entry.read_bytes()
    assert object_for(1) == (code, False)
    object_for(2)
    (foreign,) = (each.read_bytes() for each in tmp_path.iterdir() if each != entry)
    for damaged in (b"", sound[:-1], sound[:99] + bytes([sound[99] ^ 1]) + sound[100:], foreign):
        entry.write_bytes(damaged)
        assert object_for(1) == (code, True)
    if hasattr(os, "geteuid"):
        entry.chmod(0o666)
        assert object_for(1) == (code, True)


def test_a_cell_that_changes_between_entries_is_read_anew(in_both_tiers):
    code = """c = {[1 2], [3 4]}; s = 0;
    for n = 1:4
      for k = 1:2, s = s + c{k}(1) * n; end
      fprintf(''); if n == 2, c{1}(1) = 9; elseif n == 3, c{2} = [7 7]; end
    end"""
    assert in_both_tiers(code) == 8


def test_a_draft_is_replaced_in_the_middle_of_its_loop(in_both_tiers, monkeypatch):
    machine = pytest.importorskip("pyoctlike.runtime.native.machine")
    efforts, load = [], machine.load
    monkeypatch.setattr(machine, "load", lambda *given: efforts.append(given[-1]) or load(*given))
    body = "x = [x(2:end), sum(x .* rand(1, 4)) / 3]; c{k} = x; kept(end + 1) = x(1);" * 6
    code = f"x = 1:4; x += 0; c = cell(1, 50); kept = []; for k = 1:50, {body} end"
    assert in_both_tiers(code) >= 49, in_both_tiers.reasons
    assert efforts[0] == "draft" != efforts[-1]


def test_ctrl_c_while_a_draft_is_replaced_loses_no_draw(monkeypatch):
    machine = pytest.importorskip("pyoctlike.runtime.native.machine")
    load = machine.load

    def interrupted(text, symbols, effort):
        if effort != "draft":
            raise KeyboardInterrupt
        return load(text, symbols, effort)

    monkeypatch.setattr(machine, "load", interrupted)
    monkeypatch.setenv("PYOCTLIKE_NATIVE", "force")
    body = "x = [x(2:end), sum(x) / 3]; kept(end + 1) = rand;" * 12
    with Session() as session:
        session.run("rand('state', 1); x = [1 2 3]; kept = [];")
        with pytest.raises(KeyboardInterrupt):
            session.run(f"for k = 1:50, {body} end")
        session.run("kept(end + 1) = rand; rand('state', 1); assert(kept, rand(size(kept)));")


@pytest.mark.parametrize(
    ("around", "is_hot"),
    [
        ("for i = 1:500, {}, break, end", True),
        ("for i = 1:500, break, end, {}", False),
        ("for i = 1:5, end, {}", False),
    ],
)
def test_a_loop_is_judged_with_the_loops_that_run_around_it(run_in, monkeypatch, around, is_hot):
    # By this clock each iteration takes 0.1 ms, so the inner loop alone takes too little.
    note = Loop._note
    monkeypatch.setattr(Loop, "_note", lambda loop, _, count: note(loop, count * 1e-4, count))
    _, hot = run_in("on", around.format("s = 0; for k = 1:200, s = s + k; end"))
    assert bool(hot) == is_hot
