"""The proof must notice each fault that is put into what the writer wrote."""

import re

import numpy as np
import pytest
from PIL import Image

from pyoctlike.backends.numpy.modules import modules
from pyoctlike.harness.proof import report

SCRIPT = """
data = load('points.txt');
X = [ones(size(data, 1), 1) data(:, 1)]; y = data(:, 2);
theta = fminunc(@(t) cost(t, X, y), zeros(2, 1), optimset('GradObj', 'on'));
tiny = 3e-18 * y(2);
z = zeroed(y);
fprintf('slope %.3f\\n', theta(2));
disp(y' / 7)
fprintf('%g and %d\\n', 0.5, 1234567);
plot(X(:, 2), y, 'rx', 'MarkerSize', 9);
plot(X(:, 2), X * theta, 'b-');
hold on; stem(y + 1); xlabel('size');
figure; imagesc(X' * 2, [0 9]);
hold on; bar(1:2); plot(2:3); legend('bars', 'line');
figure;
subplot(1, 2, 2); plot3(y, y, y); hold on; plot3(y, y, -y);
f = fopen('out.txt', 'w'); fprintf(f, '%d\\n', 41); fclose(f);
"""
FILES = {
    "points.txt": "".join(f"{k} {k * k % 7 + k}.5\n" for k in range(9)),
    "cost.m": """function [J, g] = cost(t, X, y)
        r = X * t - y; J = r' * r / length(y); g = 2 * X' * r / length(y);""",
    "zeroed.m": "function v = zeroed(v)\n v(1) = 0;",
}
FAULTS = [
    ("g = 2 *", "g = 2.000001 *"),
    ("J = r @ r", "J = 1e-6 + r @ r"),
    ("np.zeros(2)", "np.ones(2)"),
    ('"GradObj", "on"', '"GradObj", "on", "MaxIter", 2'),
    ("3e-18", "4e-18"),
    ("v = v.astype(float)", "pass"),
    ("{theta[1]", "{theta[0]"),
    ("slope", "slant"),
    ("{0.5:g}", "{0.6:g}"),
    ("{1234567}", "{1234567:g}"),
    ("z = zeroed(y)", "z = zeroed(y); z = range(3)"),
    ("plt.show()", "plt.clf()"),
    ("y / 7", "y / 7.001"),
    ("X[:, 1], y,", "y, X[:, 1],"),
    ('"rx"', '"gx"'),
    ("markersize=9", "markersize=8"),
    ("plt.cla()", "pass"),
    ("X @ theta", "X @ theta + 0.01"),
    ("np.arange(1, len(", "-1 + np.arange(1, len("),
    ('plt.xlabel("size")', "pass"),
    ("plt.figure()", "pass"),
    ("X.T * 2", "X * 2"),
    ("extent=pixel_edges(", "url=str("),
    ('legend_in_order(["', 'plt.legend(["'),
    ("vmax=9", "vmax=8"),
    ("axes_3d().plot(y, y, y)", 'plt.axes(projection="3d").plot(y, y, y)'),
    ("{41}", "{42}"),
    # A size that is right for this data alone.
    ("J = r @ r / len(y)", "J = r @ r / 9"),
]


def test_each_fault_is_caught(prover):
    made = prover(SCRIPT, FILES)
    ((script, subject),) = made.subjects.items()
    candidate = made.candidate(*made.write(), script)
    sound = [each.text for each in candidate.modules]
    assert subject.prove(candidate).holds
    assert "NOT PLAIN" not in "".join(sound)
    for right, wrong in FAULTS:
        assert right in "".join(sound)
        for module, text in zip(candidate.modules, sound, strict=True):
            module.text = text.replace(right, wrong, 1)
        outcome = subject.prove(candidate)
        assert outcome.difference is not None, wrong


@pytest.mark.parametrize(("change", "holds"), [("1e-15", True), ("1e-3", False)])
def test_a_printed_number_may_round_the_other_way_only_on_a_tie(prover, change, holds):
    made = prover("fprintf('%.2f\\n', 0.125);")
    ((script, subject),) = made.subjects.items()
    candidate = made.candidate(*made.write(), script)
    module = candidate.modules[0]
    assert "0.125" in module.text
    module.text = module.text.replace("0.125", f"0.125 + {change}")
    assert subject.prove(candidate).holds == holds


def test_a_label_that_cannot_be_drawn_is_not_proven(prover):
    made = prover("title('a_b^c');")
    ((script, subject),) = made.subjects.items()
    candidate = made.candidate(*made.write(), script)
    candidate.modules[0].text = candidate.modules[0].text.replace("a_b^c", "$a_$b^c")
    assert isinstance(subject.prove(candidate).error, ValueError)


@pytest.mark.parametrize(("right", "line"), [("a * 2", 2), ("b + 5", 4)])
def test_only_the_statement_at_fault_falls_back(prover, monkeypatch, right, line):
    def faulty(program):
        written = modules(program)
        written[0].text = re.sub(rf"(?<!\"){re.escape(right)}(?=[:\n])", "a * 3", written[0].text)
        return written

    monkeypatch.setattr("pyoctlike.harness.proof.prover.modules", faulty)
    proof = prover("a = 0.5;\nb = a * 2;\nc = b / 4;\nfprintf('%g\\n', b + 5);\n").prove()
    (row,) = report.rows(proof)
    assert row.verdict == "proven"
    assert [each.split(":")[0] for each in row.notes if "fell" in each] == [
        f"line {line} fell back"
    ]


def test_a_size_of_a_picture_is_caught(prover, tmp_path):
    Image.fromarray(np.arange(180, dtype=np.uint8).reshape(6, 10, 3)).save(tmp_path / "p.png")
    made = prover("A = double(imread('p.png')); n = size(A, 2);")
    ((script, subject),) = made.subjects.items()
    candidate = made.candidate(*made.write(), script)
    assert subject.prove(candidate).sizes == ["a prime number of rows"]
    candidate.modules[0].text = candidate.modules[0].text.replace("A.shape[1]", "10")
    assert not subject.prove(candidate).holds


def test_a_size_on_which_a_mean_turns_is_not_claimed(prover):
    script = "d = load('d.txt'); c = mean(d(d(:, 1) < 3, :));"
    proof = prover(script, {"d.txt": "1 5\n2 6\n3 7\n4 9\n"}).prove()
    (outcome,) = proof.outcomes.values()
    assert "NOT PLAIN" not in proof.modules[0].text
    assert outcome.holds
    assert outcome.sizes == []


@pytest.mark.parametrize("fault", ["raise SystemExit", "return"])
def test_a_translation_that_stops_early_is_not_proven(prover, fault):
    made = prover("a = 1;\nb = a + 1;\n")
    ((script, subject),) = made.subjects.items()
    candidate = made.candidate(*made.write(), script)
    candidate.modules[0].text = candidate.modules[0].text.replace("b = a + 1", fault)
    assert not subject.prove(candidate).holds
