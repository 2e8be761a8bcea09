"""What the written code looks like, and what falls back."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat, wavfile
from scipy.optimize import minimize

COST = """function [J, grad] = cost(theta, X, y, lambda)
% The cost of ridge regression.
m = length(y); J = 0; grad = zeros(size(theta));
r = X * theta - y;
J = r' * r / (2 * m) + lambda / (2 * m) * sum(theta(2:end) .^ 2);
grad = X' * r / m;
grad(2:end) = grad(2:end) + lambda / m * theta(2:end);
"""
CALL = "[J, g] = cost([1; 2], [1 2; 1 3; 1 5], [1; 0; 4], 1)\n"


@pytest.mark.parametrize(
    ("octave", "python"),
    [
        (
            "x = 1:5; for k = 1:4, disp(x(k + 1)); end",
            "for k in range(1, 5):\n        print(x[k])",
        ),
        ("x = 1:5; hit = find(x > 3); y = x(hit);", "hit = np.flatnonzero(x > 3)\n    y = x[hit]"),
        ("a = 1; b = a + 1;", "b = a + 1"),
        ("for k = 1:3, p(k) = k / 2; end", "p = np.zeros(3)"),
        ("x = [1 2]; x(4) = 1;", "x = grown(x, 4)"),
        ("x = [1 2]; y = x; z = y * 2;", "y = x\n"),
        ("x = [1 2]; y = x; x(1) = 0;", "y = x.copy()"),
        ("a = 0; b = 1 / a;", "np.divide(1, a)"),
        ("y = max([1 2.5]);", "np.nanmax("),
        ("x = 0.5; y = max(x, 0);", "y = max(0, x)"),
        ("x = 0.5; y = min(x, x / 2);", "y = np.fmin(x, x / 2)"),
        ("x = sqrt(4); printf('%d\\n', x);", "{x:.15g}"),
        (
            "K = ones(9000, 2); for k = 1:12000, c = K(:, 2); end",
            "K = np.asfortranarray(K)  # the loop reads it by columns\n    for",
        ),
        ("s = 'a{b}\"'; fprintf('{%s}\\\\%d%%\\n', s, 2);", 'print(f"{{{s}}}\\\\{2}%")'),
        ("plot(1:2, 'blue', 'LineWidth', 2);", '"b", linewidth=2)'),
        ("plot(1:2); pause; plot(2:3);", "plt.show()\n    plt.cla()"),
        ("plot(1, 2, 'rx', 'LineWidth', 2);", '"rx", markeredgewidth=2)'),
        (
            "hold on; for k = 1:3, plot(k, k);\npause; end\npause;\nclf",
            "plt.show()\n    plt.clf()",
        ),
        ("A = rand(2); [U, S] = svd(A);", "U, s, _ = scipy.linalg.svd("),
        ("A = rand(2, 3); [A, S] = svd(A);", "u, s, _ = scipy.linalg.svd("),
        ("plot(1, 2); pause;\nclose all; close all; a = 1;", ')\n    plt.close("all")\n    a = 1'),
        ("imagesc(eye(2)); set(gca, 'YDir', 'normal');", "yaxis.set_inverted(False)"),
        ("c = lines(9); plot(1, 2, 'Color', c(8, :));", "c = line_colors(9)"),
        ("plot(1:2); subplot(2, 1, 1); plot(2:3);", "plt.clf()\n    plt.subplot(2, 1, 1)"),
        ("subplot(1, 2, 2); plot3(1:2, 1:2, 3:4);", "axes_3d().plot("),
        ("plot3(1:2, 1:2, 3:4);\nplot(1:2);", "plt.clf()\n    plt.plot("),
        ("title(sprintf('$%d to $%d', 3, 4));", "parse_math=False"),
        ("s = [1 2]; if s(1) > 0, s = diag(s); end; t = s * 2;", "s = np.diag(s.ravel())"),
        ("max = 3; np = max + 1;", "np_ = max_ + 1"),
        ("rand('seed', 3); x = rand;", "rng = OctaveRandom()"),
        ("x = rand;", "rng = np.random.default_rng()"),
        ("x = 0; if x, y = sqrt(x); end", "# not exercised"),
        ("x = 2 * sum(list_primes(9));", '2 * np.sum(np.ravel(run_octave("list_primes (9)")))'),
        ("y = 1:5; n = sum(y > 4); z = y(1:n - 1);", "z = y[: max(n - 1, 0)]"),
        (
            "y = 1:5; for k = 2:4, z = y(1:k - 2); end; n = numel(y); w = y(1:n - 1);",
            "w = y[: n - 1]",
        ),
        ("v = (1:9) * 1000; w = v .* v;", "w = v.astype(float) * v"),
        ("x = 2.5; fprintf(['x is ' num2str(x) '\\n'])", 'print(f"x is {number_text(x)}")'),
        ("v = rand(1, 5); [~, at] = sort(v); k = at(1); x = v(k);", "x = v[k]"),
        ("A = rand(2); s = sum(abs(A(:)) .^ 2);", "s = np.sum(abs(A) ** 2)"),
        ("A = rand(2); s = sum(A(A > 0));", "s = np.sum(A[A > 0])"),
        ("A = rand(2); s = any((A(:) - 1) > 0) + any(A(:) > 0);", "np.any(A > 0)"),
        ("n = 5; x = linspace(0, 1, n);", "np.linspace(0, 1, n)"),
        ("n = rand(2); k = 1; for k = 2:numel(n), disp(k); end", "n = rng.random((2, 2))\n    for"),
        ("a = 1; clearvars; b = 2; c = 3; clearvars c all; disp(b)", "print(b)"),
        ("global g; g = 1; a = 2; clear a; disp(g)", "print(g)"),
        ("x = int8(100) + 100;", "x = run_octave("),
        ("eval('x = 1');", "source('main_script.m')"),
    ],
)
def test_spelling(translated, octave, python):
    assert python in translated(octave)


def test_a_function_that_falls_back_leaves_its_caller_plain(translated):
    counter = "function n = counter()\neval('n = 1;');"
    text = translated("a = counter(); b = counter() * 2;", {"counter.m": counter})
    assert 'b = run_octave("counter ()") * 2' in text
    assert "NOT PLAIN: counter is not plain" in text


def test_a_file_that_is_not_utf8_is_read_a_byte_a_character(translated, tmp_path):
    (tmp_path / "films.txt").write_bytes(b"Mis\xe9rables\n")
    text = translated("f = fopen('films.txt'); s = fgetl(f); n = numel(s); disp(s); fclose(f);")
    assert 'encoding="latin-1"' in text
    assert "NOT PLAIN" not in text


def test_a_figure_that_is_added_to_is_not_shown_before(translated):
    text = translated("plot(1:2);\npause;\nhold on; plot(2:3); hold off;\nplot(3:4);")
    assert text.count("plt.show()") == 1


def test_a_function_may_give_a_line_and_take_a_file(translated):
    drawn = "function h = drawn(f)\nh = plot(1:2); fprintf(f, 'a');"
    text = translated("f = fopen('a.txt', 'w'); h = drawn(f); fclose(f);", {"drawn.m": drawn})
    assert "NOT PLAIN" not in text


def test_one_function_serves_rows_and_matrices(translated):
    biased = "function Y = biased(X)\nY = [ones(size(X, 1), 1) X];"
    text = translated("A = biased([1 2; 3 4]); r = biased([5 6]);", {"biased.m": biased})
    assert text.count("def biased") == 1
    assert "X = np.atleast_2d(X)" in text


def test_functions_work_with_scipy_and_on_a_data_frame(prover):
    names = {}
    exec(prover(CALL, {"cost.m": COST}).prove().modules[0].text, names)
    frame = pd.DataFrame({"one": [1, 1, 1, 1], "x": [0, 1, 2, 3], "y": [1, 3, 5, 7]})
    data = frame[["one", "x"]].values, frame["y"].values, 0
    found = minimize(names["cost"], np.zeros(2), data, jac=True)
    np.testing.assert_allclose(found.x, [1, 2], atol=1e-4)


def test_ruff_finds_nothing(prover, tmp_path):
    pytest.importorskip("ruff")
    check = f"assert(J > 0 && numel(g) == 2, '{'a long message ' * 4}');"
    for module in prover(CALL + check, {"cost.m": COST}).prove().modules:
        (tmp_path / f"{module.name}.py").write_text(module.text)
    for words in (["check"], ["format", "--check"]):
        command = [sys.executable, "-m", "ruff", *words, "--isolated", "--no-cache"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_the_text_that_falls_back_means_what_the_source_does(translated):
    text = translated("x = int8([1 2 3]) * 2; x(2) = []; y = regexp('it''s', 's', 'once') + 0x1F;")
    assert "x (2) = [];" in text
    assert "source(" not in text


@pytest.mark.parametrize(
    "drawing",
    [
        "fill([0 1 1], [0 0 1], [1 0.5 0]); axis([0 1 -inf inf]); line(n, n, 'color', 'b');",
        "f = figure(3); figure(1); clf(f); h = plot(n, n); set(h, 'LineWidth', 2); ylim([0 inf]);",
        "subplot(2, 2, 1:2); area(n, n); subplot(2, 2, 3); errorbar(n, n, n); title({'a', 'b'});",
        "fplot(@(x) x ^ 2, [0 1], 'r'); legend('a', 'FontSize', 9); legend boxoff; grid minor",
        "surf(n' * n); shading interp; view(30, 40); colorbar; saveas(gcf, 'a.png');",
        "f = figure(); c = {'r'}; plot(n, n, c{1}); l = legend('a'); set(l, 'location', 'north');",
        "tic; plot(n, n, ' --r'); a = toc; tic\nb = toc; f = @(x) x + 1; title(func2str(f));",
        "plot(n, 3, 'o'); zlabel('z')\nfigure; plot3(n, n, n); zlabel('z'); axis square",
        "bar(1, 2, 0.5); xticklabels({'a'}); figure; quiver(n, n, n, n); print -dpng -r50 b.png",
        "quiver(0, 0, 1, 2, 0, 'r-', 'LineWidth', 2, 'MaxHeadSize', 1);",
        "quiver(n, n, n, n, 'Color', [1 0 0]); figure; bar(n, 'FaceColor', 'r');",
        "barh(n, 'FaceColor', [1 0 0]); figure; barh(n, n, 0.5); figure; bar([n; n]', 'grouped');",
        "bar(n / 2, [n; n]'); figure; barh(2 * n, n, 'r');",
        "imagesc(n / 2, [3 7], n' * n, [0 9]); caxis([0 5]); colormap(turbo); colorbar",
        "scatter3(n, n, n, 9, n, 'filled'); colorbar; zlim([0 9]); view(3);",
        "scatter(1, 2, 9, [1 0 0], 'filled'); scatter(n, n, 'rs', 'MarkerEdgeColor', 'k');",
        "text(0, 0, 'a', 'VerticalAlignment', 'middle', 'BackgroundColor', 'w', 'EdgeColor', 'k');",
        "surf(n' * n, 'EdgeColor', 'none', 'FaceAlpha', 0.5);",
        "surf(n' * n, 'linestyle', 'none');",
    ],
)
def test_plots_are_plain(translated, drawing):
    assert "NOT PLAIN" not in translated(f"n = 0:4; {drawing}")


def test_files_are_read_plainly(translated, tmp_path):
    records = np.array([(1.0, "a", [[1.0, 2]]), (2.0, "bc", [[3.0]])], "O,O,O")
    savemat(tmp_path / "data.mat", {"s": {"list": records, "cells": np.array([1.0, "x"], object)}})
    savemat(tmp_path / "old.mat", {"v": [[1.0, 2]]}, format="4")
    wavfile.write(tmp_path / "tone.wav", 8000, np.array([0, 100, -32768], np.int16))
    script = """load data.mat; load old; disp([s.list.f2] + sum(v)); disp([s.list.f1 s.cells{2}]);
    [y, rate] = audioread('tone.wav'); file = fopen('lines.txt'); line = fgetl(file);
    while ischar(line), disp(line); disp(feof(file)); line = fgetl(file); end; fclose(file);"""
    assert "NOT PLAIN" not in translated(script, {"lines.txt": "a\n\nb\n"})


def test_a_file_that_calls_itself_is_plain(translated):
    halve = "function n = halve(x)\nif x < 1, n = 0; else, n = 1 + halve(x / 2); end"
    assert "NOT PLAIN" not in translated("a = halve(9); b = halve(3);", {"halve.m": halve})


def test_a_sum_turns_where_only_a_late_call_had_one_row(translated):
    text = translated("""A = magic(3); total = 0;
    for k = 1:70, total = total + sum(A(1:2 - (k == 60), :)); end
    other = sum(A);""")
    assert "NOT PLAIN" not in text
    assert "other = np.sum(A, axis=0)" in text


def drawn_axes(text, monkeypatch):
    import matplotlib.pyplot as plt

    plt.switch_backend("Agg")
    monkeypatch.setattr(plt, "show", lambda: None)
    exec(text, {"__name__": "__main__"})
    axes = plt.gca()
    plt.close("all")
    return axes


def test_a_legend_names_things_in_the_order_of_drawing(translated, monkeypatch):
    text = translated("""hold on; bar(1:3); contour(magic(3), 'r'); plot(1:3, 'k');
    legend('bars', 'levels', 'line');""")
    bars, _, line = drawn_axes(text, monkeypatch).get_legend().legend_handles
    assert (type(bars).__name__, line.get_color()) == ("Rectangle", (0, 0, 0, 1))


def test_pixels_count_from_1_where_something_lies_on_them(translated, monkeypatch):
    assert "extent" not in translated("imagesc(ones(2, 3)); title('a');")
    text = translated("imagesc(ones(2, 3));\nhold on; plot(1, 1, 'x');")
    assert list(drawn_axes(text, monkeypatch).images[0].get_extent()) == [0.5, 3.5, 2.5, 0.5]


def test_labels_stand_under_their_bars(translated, monkeypatch):
    text = translated("bar([3 5 2]);\nset(gca, 'XTickLabel', {'a', 'b', 'c'});")
    labels = drawn_axes(text, monkeypatch).get_xticklabels()
    assert {each.get_text(): each.get_position()[0] for each in labels} == {"a": 1, "b": 2, "c": 3}


def test_bars_fill_their_share_of_the_gap(translated, monkeypatch):
    text = translated("x = [0 0.1 0.3]; bar(x, x, 0.5); axis equal; xlim([0 1]);")
    axes = drawn_axes(text, monkeypatch)
    assert axes.patches[0].get_width() == pytest.approx(0.05)
    assert axes.get_adjustable() == "box"
