"""What takes the place of plots, prompts and clocks: .m files, the same for both sides."""

from __future__ import annotations

FOLDER = "pyoctlike_stand_ins"
# What stands for a figure, a line or any other result of drawing. No computation gives it.
DRAWING = 7.0812457e-3
EXIT = "pyoctlike:exit"

_SILENT = """annotation area axes bar barh beep box caxis cla clabel clc clf clim close colorbar
    colormap comet compass contour contour3 contourf daspect drawnow errorbar ezcontour ezmesh
    ezplot ezsurf figure fill findall findobj fplot gca gcbf gcf ginput grid gtext hold image
    imagesc imshow kbhit keyboard legend light line linkaxes loglog mesh meshc more patch pause
    pbaspect pcolor pie plot plot3 plotyy polar print quiver quiver3 rectangle refresh rotate3d
    saveas savefig scatter scatter3 semilogx semilogy set sgtitle shading shg sound soundsc spy
    stem stem3 subplot surf surface surfc text title view waitbar waitforbuttonpress waterfall
    xlabel xticklabels xticks ylabel yticklabels yticks zlabel zoom""".split()  # noqa: SIM905
_LIMITS = {"axis": "[0 1 0 1]", "xlim": "[0 1]", "ylim": "[0 1]", "zlim": "[0 1]"}


def draws(mentions: frozenset[str]) -> bool:
    return not mentions.isdisjoint(_SILENT)


def _giving(value: object) -> str:
    return f"varargout = cell(1, nargout); varargout(:) = {{{value}}};"


def _ticking(start: int) -> str:
    """A clock that moves only when read, so that a loop which waits for it ends."""
    return (
        "persistent reads; if isempty(reads), reads = 0; end; reads += 1; "
        f"varargout = {{{start} + reads / 8}};"
    )


_BODIES = {
    **dict.fromkeys(_SILENT, _giving(DRAWING)),
    **{name: _giving(limits) for name, limits in _LIMITS.items()},
    **dict.fromkeys(["exit", "quit"], f"error('{EXIT}', 'the program called exit');"),
    # Without a current figure, `gray` and its kin have their usual length.
    "get": f"varargout = {{{DRAWING}}}; if strcmpi(varargin{{end}}, 'currentfigure'), "
    "varargout = {[]}; end",
    "ishold": "varargout = {false};",
    # As if the user pressed Enter.
    "input": "printf('%s', varargin{1}); varargout = {[]}; if nargin > 1, varargout = {''}; end",
    "yes_or_no": "varargout = {false};",
}
_CLOCKS = {
    "tic": _giving("uint64(1)"),
    "toc": f"{_ticking(0)} varargout = varargout(1:nargout);",
    "date": _giving("'01-Jan-2000'"),
    "cputime": _ticking(0),
    "time": _ticking(10**9),
    "now": _ticking(730000),
    "clock": f"{_ticking(0)} varargout = {{[2000, 1, 1, 0, 0, varargout{{1}}]}};",
}


def stand_ins(*, clocks: bool = False) -> dict[str, bytes]:
    """The files, by their relative paths."""
    return {
        f"{FOLDER}/{name}.m": f"function varargout = {name}(varargin)\n  {body}\nend\n".encode()
        for name, body in (_BODIES | _CLOCKS if clocks else _BODIES).items()
    }


def add_path(arguments: str) -> str:
    """Octave code that adds folders, among them the stand-ins', to the path."""
    # oct2py's kernel has a `pause` and an `input` that prompt, and would come before ours.
    kernel = "regexp(path(), ['[^', pathsep(), ']*octave_kernel(?=', pathsep(), '|$)'], 'match')"
    return f"cellfun(@rmpath, {kernel}); addpath({arguments});\n"
