"""What reaches matplotlib, files and the folder of figures."""

import random
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from pyoctlike import save_figures_to
from pyoctlike.library.graphics import objects, session
from pyoctlike.library.graphics.rendering.figures import draw_figure, drawing
from pyoctlike.library.graphics.rendering.tex import shown_text
from pyoctlike.runtime.session import Session
from pyoctlike.values import OctaveError


@pytest.fixture(autouse=True)
def no_display(monkeypatch, tmp_path):
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.chdir(tmp_path)


def drawn(code):
    Session.restarted().run(code)
    target = Figure(dpi=40)
    with drawing():
        draw_figure(objects.graphics().root.current, target)
        target.draw_without_rendering()
    return target


def saved_colors(code, folder):
    """The colour in the middle of each saved figure."""
    octave = Session.restarted()
    save_figures_to(folder)
    octave.run("paint = @(r, g, b) image(cat(3, r, g, b));\n" + code)
    session.finish()
    pictures = [np.asarray(Image.open(file)) for file in sorted(folder.iterdir())]
    return [tuple(each[len(each) // 2, each.shape[1] // 2, :3] // 255) for each in pictures]


def test_a_plot_has_its_data_style_and_labels():
    code = "plot([1 2 3], [4 6 5], 'r--o;cost;', 'linewidth', 2); xlabel('\\theta'); title('5$')"
    (axes,) = drawn(code).axes
    (line,) = axes.lines
    assert line.get_xydata()[:3].tolist() == [[1, 4], [2, 6], [3, 5]]
    assert (line.get_color(), line.get_linestyle(), line.get_marker()) == ((1, 0, 0), "--", "o")
    assert (axes.get_xlim(), axes.get_ylim(), axes.get_xlabel()) == ((1, 3), (4, 6), "θ")
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["cost"]


def test_lines_of_one_style_become_one_artist():
    (axes,) = drawn("hold on; for k = 1:200, plot([0 1], [k k], 'k'); end").axes
    assert len(axes.lines) == 1
    assert np.isfinite(axes.lines[0].get_ydata()).sum() == 400


def test_an_image_has_its_first_row_on_top():
    (axes,) = drawn("imagesc([0 0; 1 1]); colormap(gray)").axes
    assert axes.get_ylim() == (2.5, 0.5)
    assert axes.images[0].get_array()[:, 0, 0].tolist() == [0, 1]


def test_later_plots_join_the_legend():
    (axes,) = drawn("plot(1:2); legend('a'); hold on; plot(1:3, 'displayname', 'b')").axes
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["a", "b"]


@pytest.mark.parametrize(
    "code",
    [
        "bar([1 2; 3 4], 'stacked'); legend('a', 'b', 'location', 'eastoutside')",
        "barh(1:3); hold on; area([1 2; 3 4]); hist(1:9); stairs(1:3); stem(1:3, 'filled')",
        "errorbar(1:3, 1:3, [1 1 1], '>'); hold on; quiver(magic(3), magic(3)); legend show",
        "pie(1:3); annotation('textarrow', [0 1], [0 1], 'string', 'a'); sgtitle('b')",
        "polar(0:6, 0:6); annotation('ellipse', [0 0 1 1]); hold on; fill(1:3, [0 1 0], 1:3)",
        "scatter(1:3, 1:3, 20, 1:3, 's', 'filled'); colorbar; legend('a')",
        "scatter3(1:3, 1:3, 1:3); hold on; stem3(eye(2)); plot3(1:2, 1:2, 1:2); text(1, 1, 1, 'a')",
        "surfc(peaks(5)); hold on; meshc(peaks(5)); contour3(peaks(5)); axis equal",
        "pcolor(peaks(5)); shading flat; hold on; clabel(contourf(peaks(5)))",
        "plotyy(1:2, 1:2, 1:2, 3:4, @semilogx, @loglog); grid minor",
        "fplot(@(x) x^2, [0 1]); hold on; ezplot('x^2 + y^2 = 1'); ezplot(@sin, @cos)",
        "semilogy([0 -1 NaN Inf]); hold on; plot([]); imshow([]); surface(NaN(2))",
        "h = plot(1:3); set(h, 'xdata', 1:4); axis([0 1 -Inf Inf])",
    ],
)
def test_everything_can_be_drawn(code):
    axes = drawn(code).axes[0]
    assert axes.lines or axes.collections


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("50% of $5 and $6", r"50% of \$5 and \$6"),
        (r"\alpha \leq \Omega", "α ≤ Ω"),
        ("x^2", r"x${}^{\mathdefault{2}}$"),
        (r"\theta_{10}", r"θ${}_{\mathdefault{1}\mathdefault{0}}$"),
        (r"a\_b C:\data {", r"a\_b C:\data {"),
        (r"a\_b C:\data", r"a_b C:\data"),
    ],
)
def test_tex(label, shown):
    assert shown_text(label) == shown


@pytest.mark.parametrize("interpreter", ["tex", "latex", "none"])
def test_no_text_breaks_drawing(interpreter):
    pieces = [*"\\$%^_{}#&~'\" a1\n\té\udce9", r"\theta", r"\bf", r"\frac", r"\color{red}"]
    choose = random.Random(1).choices
    target = Figure(dpi=20)
    with drawing():
        for _ in range(60):
            target.text(0, 0, shown_text("".join(choose(pieces, k=6)), interpreter))
        assert target.get_tightbbox().width > 0


def test_closed_and_reused_figures_are_saved_in_order(tmp_path):
    code = """
        paint(1, 0, 0); figure; paint(0, 1, 0);
        paint(0, 0, 1); clf;
        paint(1, 1, 0); close all; figure;
    """
    assert saved_colors(code, tmp_path / "out") == [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]


def test_of_an_animation_the_last_frame_is_saved(tmp_path):
    code = "for k = 1:30, clf; paint(k / 30, 0, 0); drawnow; end"
    assert saved_colors(code, tmp_path / "out") == [(1, 0, 0)]


def test_reused_subplots_are_not_saved_half_way(tmp_path):
    pair = "subplot(1, 2, 1); plot(1:2); subplot(1, 2, 2); plot(1:3);\n"
    assert len(saved_colors(2 * pair, tmp_path / "out")) == 2


def test_print_and_saveas(tmp_path):
    Session.restarted().run("h = plot(1:2); print('a', '-dpng', '-S320,240'); saveas(h, 'b.svg')")
    assert Image.open("a.png").size == (320, 240)
    assert "<svg" in (tmp_path / "b.svg").read_text()
    with pytest.raises(OctaveError, match="the format 'emf' is not supported"):
        Session.restarted().run("plot(1:2); print('a.emf')")


def test_a_new_run_has_no_figures():
    Session.restarted().run("figure(3); set(0, 'defaultlinelinewidth', 4)")
    octave = Session.restarted()
    octave.run("width = get(plot(1:2), 'linewidth'); number = gcf();")
    assert octave.variables() == {"width": 0.5, "number": 1}


def test_with_nowhere_to_show_matplotlib_is_not_loaded():
    program = """if True:
        import sys
        from pyoctlike.runtime.session import Session
        Session().run("plot(1:3); xlim; contour(magic(3)); colormap(gray); drawnow; pause; clf")
        sys.exit("matplotlib" in sys.modules)
    """

    done = subprocess.run([sys.executable, "-c", program], stdin=subprocess.DEVNULL)
    assert done.returncode == 0
