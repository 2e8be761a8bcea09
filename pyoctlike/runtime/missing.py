"""The error for a name that nothing defines.

What Octave has and we lack stops the program, even inside `try`. The error can be caught only where
some real Octave raises too: one without Java, a display, a network or the package.
"""

from __future__ import annotations

from pyoctlike.records import exists_in_octave, record_of
from pyoctlike.runtime import toolboxes
from pyoctlike.runtime.search_path import find_data_file
from pyoctlike.values import OctaveError
from pyoctlike.values.errors import undefined, unsupported

_NEEDS_WHAT_MAY_BE_ABSENT = {
    "the network": "ftp urlread urlwrite web weboptions webread webwrite",
    "Java": """java_get java_set javaaddpath javaArray javachk javaclasspath javamem javaMethod
        javaObject javarmpath java javax""",
    "graphical interfaces": """dialog errordlg ginput gtext helpdlg inputdlg listdlg msgbox questdlg
        uibuttongroup uicontextmenu uicontrol uifigure uigetdir uigetfile uimenu uipanel uipushtool
        uiputfile uiresume uisetfont uitable uitoggletool uitoolbar uiwait warndlg
        guidata guihandles listfonts movegui waitfor""",
}
_OCTAVES_KINDS = {
    "the control of processes": "dup2 exec fork kill perl pipe popen2 python",
    "MEX files and other compiled code": "mex mexext mkoctfile",
}
_COMPILED = (".oct", ".mex", ".mexa64", ".mexmaca64", ".mexmaci64", ".mexw64")
_OF_PACKAGES = {
    "a video toolbox function": "addframe avifile movie2avi VideoReader VideoWriter",
    "a symbolic toolbox function": """dsolve heaviside ilaplace int iztrans jacobian laplace limit
        matlabFunction odeToVectorField pretty simplify solve subs sym syms symsum taylor vpa
        vpasolve ztrans""",
    "a toolbox function": """adapthisteq awgn bode boxplot c2d crossvalind cvpartition feedback
        feedforwardnet fitcsvm fitlm fmincon gpuArray gscatter imbinarize imgaussfilt impulse
        iwishrnd knnsearch linprog lp2bp lp2bs lp2hp lp2lp lqr lsim lsqcurvefit lsqnonlin margin
        nanmean nanstd nyquist optimoptions place pzmap quadprog rlocus ss ss2tf step svmtrain tf
        tf2ss xlsread xlswrite zpk""",
}
_MATLABS_OWN = """gui_mainfcn addpoints animatedline bvp4c bvpinit categorical
        clearpoints colordef contains datetime deval histcounts histogram nexttile pdepe polarplot
        readmatrix readtable string strlength table tiledlayout timeit writematrix writetable xline
        yline yyaxis"""


def _kind_among(kinds: dict[str, str], name: str) -> str | None:
    return next((kind for kind, names in kinds.items() if name in names.split()), None)


def reason_left_out(name: str) -> str | None:
    """What kind of function we lack, if the name is known to be one."""
    if kind := _kind_among(_NEEDS_WHAT_MAY_BE_ABSENT, name):
        return kind
    if exists_in_octave(name):
        return _kind_among(_OCTAVES_KINDS, name) or "one of Octave's functions"
    if name in _MATLABS_OWN.split():
        return "a MATLAB function that Octave lacks too"
    return _kind_among(_OF_PACKAGES, name)


def missing(name: str) -> OctaveError:
    if owner := toolboxes.compiled_in(name):
        return unsupported(f"'{name}' (compiled code of the {owner.name} package)")
    if (record := record_of(name)) and record.package:
        error = undefined(name)
        advice = f"The '{name}' function belongs to the {record.package} package"
        advice += f". To load the package, run 'pkg load {record.package}'."
        is_loaded = record.package in toolboxes.loaded()
        return error if is_loaded else OctaveError(f"{error.message}\n\n{advice}", error.identifier)
    if compiled := next(filter(None, (find_data_file(name + x) for x in _COMPILED)), None):
        # An Octave of another system cannot load it either, and programs fall back on that.
        error = unsupported(f"'{name}' (the compiled file {compiled})")
        return OctaveError(error.message, undefined(name).identifier)
    reason = reason_left_out(name)
    # Octave's ans.m is only a page of help.
    if reason is None or name == "ans":
        return undefined(name)
    error = unsupported(f"'{name}' ({reason})")
    if _kind_among(_NEEDS_WHAT_MAY_BE_ABSENT, name):
        return OctaveError(error.message, error.identifier)
    # An installed package has all its functions; one that we supply has only some.
    is_partial = any(not each.folder for each in toolboxes.loaded().values())
    if exists_in_octave(name) or (is_partial and _kind_among(_OF_PACKAGES, name)):
        return error
    return OctaveError(error.message, undefined(name).identifier)
