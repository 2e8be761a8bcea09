"""An option changes the picture, or is refused."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from pyoctlike.library.graphics.objects import graphics
from pyoctlike.library.graphics.rendering.figures import draw_figure, drawing
from pyoctlike.runtime.session import Session


@pytest.fixture(autouse=True)
def no_display(monkeypatch, tmp_path):
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.chdir(tmp_path)


def picture():
    canvas = FigureCanvasAgg(Figure((3, 2), dpi=50))
    with drawing():
        draw_figure(graphics().root.current, canvas.figure)
        canvas.draw()
    return np.array(canvas.buffer_rgba())


@pytest.mark.parametrize(
    ("plot", "changes"),
    [
        (
            "h = plot([1 3 2], 'linewidth', 9); xlim([1.5 3]); k = legend('a'); t = title('t');",
            "set(h, 'clipping', 'off') | set(gca, 'fontweight', 'bold') | legend left"
            "| set(k, 'position', [0.3 0.3 0.2 0.1]) | set(t, 'fontname', 'monospace')"
            "| set(t, 'position', get(t, 'position') - [0.5 1 0])",
        ),
        (
            "h = surf(peaks(6));",
            "camlight | material dull | lighting none | set(h, 'edgealpha', 0.2)"
            "| set(h, 'meshstyle', 'row') | set(h, 'marker', 'o')"
            "| set(gca, 'projection', 'perspective')",
        ),
        (
            "h = imagesc(magic(3)); k = colorbar;",
            "set(h, 'alphadata', eye(3)) | set(k, 'yticklabel', {'a'})"
            "| set(k, 'position', [0.4 0.2 0.1 0.5])",
        ),
        (
            "[c, h] = contour(magic(3));",
            "set(h, 'levellist', [3 5]) | clabel(c, h, 3) | clabel(c, h, 3, 'color', 'r')",
        ),
        ("quiver(0, 0, 1, 1);", "quiver(0, 0, 1, 1, 'filled')"),
    ],
)
def test_each_change_shows(plot, changes):
    octave = Session.restarted()
    octave.run("axes('position', [0.2 0.2 0.6 0.6]);" + plot)
    before = picture()
    for change in changes.split("|"):
        octave.run(change + ";")
        after = picture()
        assert (after != before).any(), change
        before = after


def test_a_contour_is_traced_at_the_levels_that_are_set():
    octave = Session.restarted()
    octave.run(
        "z = magic(4); [c, h] = contour(z, 'levellist', [5 6]); set(h, 'zdata', z');"
        "same = isequal(c, contourc(z, [5 6])) && "
        "isequal(get(h, 'contourmatrix'), contourc(z', [5 6]));"
    )
    assert octave.variables()["same"]


def test_print_takes_its_size_from_the_paper_position():
    Session.restarted().run(
        "plot(1:2); set(gcf, 'paperposition', [0 0 4 2]); print('a.png', '-r50')"
    )
    assert Image.open("a.png").size == (200, 100)


@pytest.mark.parametrize(
    "code",
    [
        "plot(1:2, 'deletefcn', @disp)",
        "set(gca, 'cameraposition', [1 1 1])",
        "get(text(0, 0, 'a'), 'extent')",
        "text(0, 0, 'a', 'units', 'pixels')",
        "plot(1:2); get(legend('a'), 'position')",
        "plot(1:2); print('a.pdf', '-append')",
        "errorbar(1:2, 1:2, 1:2, 1:2, '#')",
        "annotation('textarrow', [0 1], [0 1], 'textrotation', 9)",
        "ezsurf(@(x, y) x, 'circ')",
        "findobj('-regexp', 'tag', 'a')",
    ],
)
def test_the_rest_is_refused(code):
    with pytest.raises(BaseException, match="is not supported by pyoctlike"):
        Session.restarted().run(code)
