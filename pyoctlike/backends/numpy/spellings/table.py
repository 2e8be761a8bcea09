"""Each function's spelling."""

# ruff: noqa: E501

SPELLINGS: dict[str, str] = {}


def _add(names: str, spelling: str) -> None:
    SPELLINGS.update({name: spelling.replace("$", name) for name in names.split()})


_add("exp sin cos tan sinh cosh tanh expm1 log1p cbrt", "each np.$")
_add("sqrt log log2 log10", "each np.$ np.emath.$")
for _name in ("sin", "cos", "tanh"):
    _add(f"a{_name}", f"each np.arc{_name} np.emath.arc{_name}")
for _name in ("tan", "sinh", "cosh"):
    _add(f"a{_name}", f"each np.arc{_name}")
_add("erf erfc erfinv gamma gammaln", "each scipy.special.$")
_add("deg2rad rad2deg", "each np.$")
_add("sec", "(array) same: 1 / np.cos({0})")
_add("csc", "(array) same: 1 / np.sin({0})")
_add("cot", "(array) same: 1 / np.tan({0})")
_add("sind", "(array) same: scipy.special.sindg({0})")
_add("cosd", "(array) same: scipy.special.cosdg({0})")
_add("factorial", "(array) same: scipy.special.factorial({0})")
_add("nchoosek", "(count, count) float scalar: float(math.comb({0}, {1}))")
_add("abs", "magnitude")
_add("sign conj", "(array) kept same: np.$({0})")
_add("real imag angle", "(array) float same: np.$({0})")
_add("arg", "(array) float same: np.angle({0})")
_add(
    "complex",
    "(scalar, scalar) complex scalar: complex({0}, {1}); (array, scalar) complex same: {0} + 1j * {1}",
)
_add("isnan isinf isfinite", "(array) bool same: np.$({0})")
_add("mod", "pair kept {0} % {1}")
_add("rem", "pair kept np.fmod({0}, {1})")
_add("atan2", "pair float np.arctan2({0}, {1})")
_add("hypot", "pair float np.hypot({0}, {1})")
_add("xor", "pair bool {0} != {1}")
_add("gcd lcm", "(count, count) int scalar: math.$({0}, {1})")
_add("floor ceil", "rounded math.$ np.$")
_add("fix", "rounded int np.trunc")
_add("round", "rounded round round_half_away")
_add(
    "double logical bsxfun cell randperm randi size isempty reshape repmat find sub2ind struct", "$"
)
_add("sort svd norm dot clear exist nargin feval optimset assert sprintf num2str strfind char", "$")
_add(
    "strtok regexprep load imread fopen fscanf figure close subplot text legend axis colormap hsv hist",
    "$",
)
for _names, _value in {
    "pi": "np.pi",
    "e": "np.e",
    "Inf inf": "np.inf",
    "NaN nan": "np.nan",
    "i j I J": "1j",
    "true": "True",
    "false": "False",
    "eps": "np.finfo(float).eps",
    "realmax": "np.finfo(float).max",
    "realmin": "np.finfo(float).tiny",
}.items():
    _add(_names, f"constant {_value}")
for _name, _value in dict(
    plus="+",
    minus="-",
    times=".*",
    rdivide="./",
    ldivide=".\\",
    power=".^",
    mtimes="*",
    mrdivide="/",
    mldivide="\\",
    mpower="^",
    eq="==",
    ne="!=",
    lt="<",
    le="<=",
    gt=">",
    ge=">=",
    transpose=".'",
    ctranspose="'",
    **{"and": "&", "or": "|", "not": "!"},
).items():
    _add(_name, f"operator {_value}")
_add("zeros ones", "filled_with np.$")
_add("eye", "(count) matrix: np.eye({0}); (count, count) matrix: np.eye({0}, {1})")
_add("rand", "random random")
_add("randn", "random standard_normal")
_add(
    "linspace",
    "(scalar, scalar) row: np.linspace({0}, {1}, 100); (scalar, scalar, count) row: np.linspace({0}, {1}, {2})",
)
_add(
    "logspace",
    "(scalar, scalar) row: np.logspace({0}, {1}); (scalar, scalar, count) row: np.logspace({0}, {1}, {2})",
)
_add("numel length rows columns ndims", "measure $")
_add("isvector", "form_test any")
_add("isscalar", "form_test both")
_add("isrow", "form_test first")
_add("iscolumn", "form_test second")
_add("ischar", "class_test str")
_add("iscell", "class_test cell")
_add("isstruct", "class_test struct")
_add("isnumeric", "class_test int float complex shape pixels")
_add("is_function_handle", "class_test handle")
_add("horzcat", "concatenate ROW")
_add("vertcat", "concatenate COLUMN")
_add("meshgrid", "meshgrid")
_add("ndgrid", 'meshgrid indexing="ij"')
_add("arrayfun cellfun", "applied")
_add("sum prod mean median any all", "reduce np.$")
_add("sumsq", "reduce sumsq")
_add("std var", "spread np.$")
_add("cumsum cumprod", "running np.$")
_add("max min", "extreme $")
_add("nnz", "(array) int scalar: np.count_nonzero({0})")
_add("diff", "(vector) kept same: np.diff({0}); (table) kept same: np.diff({0}, axis=0)")
_add("unique", "(row) kept row: np.unique({0}); (array) kept column: np.unique({0})")
_add(
    "isequal",
    "(text, text) bool scalar: {0} == {1}; (row, row) bool scalar: np.array_equal({0}, {1}); (column, column) bool scalar: np.array_equal({0}, {1}); (matrix, matrix) bool scalar: np.array_equal({0}, {1})",
)
_add("ismember", "(array, array) bool same: np.isin({0}, {1})")
_add(
    "fliplr",
    "(text) text: {0}[::-1]; (row) kept row: {0}[::-1]; (table) kept matrix: np.fliplr({0})",
)
_add("flipud", "(column) kept column: {0}[::-1]; (table) kept matrix: np.flipud({0})")
_add(
    "flip",
    "(text) text: {0}[::-1]; (vector) kept same: {0}[::-1]; (table) kept matrix: np.flipud({0}); (table, 1) kept matrix: np.flipud({0}); (table, 2) kept matrix: np.fliplr({0})",
)
_add(
    "circshift",
    "(vector, count) kept same: np.roll({0}, {1}); (table, count) kept same: np.roll({0}, {1}, axis=0)",
)
_add("tril triu", "(table) kept matrix: np.$({0}); (table, count) kept matrix: np.$({0}, {1})")
_add(
    "diag",
    "(scalar) kept scalar: {0}; (vector) kept matrix: np.diag({0}); (table) kept column: np.diag({0}); (vector, count) kept matrix: np.diag({0}, {1}); (table, count) kept column: np.diag({0}, {1})",
)
_add("trace", "(matrix) kept scalar: np.trace({0})")
_add("det", "(matrix) scalar: np.linalg.det({0})")
_add("inv", "(scalar) scalar: 1 / {0}; (matrix) matrix: np.linalg.inv({0})")
_add("pinv", "(matrix) matrix: scipy.linalg.pinv({0})")
_add("rank", "(matrix) int scalar: np.linalg.matrix_rank({0})")
_add("cond", "(matrix) float scalar: np.linalg.cond({0})")
_add("chol", "(matrix) matrix: scipy.linalg.cholesky({0})")
_add("expm", "(matrix) matrix: scipy.linalg.expm({0})")
_add("kron", "(matrix, matrix) kept matrix: np.kron({0}, {1})")
_add("cross", "(vector, vector) kept same: np.cross({0}, {1})")
_add("cov", "(table) matrix: np.cov({0}, rowvar=False)")
_add("trapz", "(vector) scalar: np.trapezoid({0}); (vector, vector) scalar: np.trapezoid({1}, {0})")
_add(
    "polyval",
    "(vector, scalar) scalar: np.polyval({0}, {1}); (vector, row) row: np.polyval({0}, {1}); (vector, column) column: np.polyval({0}, {1})",
)
_add("polyfit", "(vector, vector, count) row: np.polyfit({0}, {1}, {2})")
_add(
    "conv",
    "(row, row) kept row: np.convolve({0}, {1}); (column, column) kept column: np.convolve({0}, {1})",
)
_add(
    "filter",
    "(vector, vector, row) row: scipy.signal.lfilter({0}, {1}, {2}); (vector, vector, column) column: scipy.signal.lfilter({0}, {1}, {2})",
)
_add(
    "fft",
    "(vector) complex same: np.fft.fft({0}); (vector, count) complex same: np.fft.fft({0}, {1}); (table) complex same: np.fft.fft({0}, axis=0)",
)
_add(
    "ifft",
    "(vector) complex same: np.fft.ifft({0}); (vector, count) complex same: np.fft.ifft({0}, {1}); (table) complex same: np.fft.ifft({0}, axis=0)",
)
_add("fftshift ifftshift", "(array) kept same: np.fft.$({0})")
_add("clc more format pause drawnow hold addpath shg", "nothing")
_add("fmincg", "solver column")
_add("fminunc", "solver scalar")
_add("error", "message raise ValueError({0})")
_add("warning", "message warnings.warn({0})")
_add("exit quit", "leave")
_add("tic toc", "stopwatch")
_add("printf fprintf", "printf")
_add("disp display puts", "disp $")
_add("strcmp", "strcmp")
_add("strcmpi", "strcmp .lower()")
_add("lower tolower", "(text) text: {0}.lower()")
_add("upper toupper", "(text) text: {0}.upper()")
_add("strtrim", "(text) text: {0}.strip()")
_add("strrep", "(text, char, text) text: {0}.replace({1}, {2})")
_add("csvread", "table")
_add("stdout stderr", "stream sys.$")
_add("fclose", "on_file close")
_add("fflush", "on_file flush")
_add("fgets", "read_line")
_add("fgetl", 'read_line .rstrip("\\n")')
_add("input", "prompt")
_add("plot semilogx semilogy loglog", "lines")
_add("stem bar", "marks plt.$({0})")
_add("stairs", 'marks plt.step({0}, where="post")')
_add("scatter scatter3", "scatter")
_add("plot3", "curve_in_space")
_add("surf", 'surface plot_surface({0}, cmap="viridis")')
_add("mesh", "surface plot_wireframe({0})")
_add("contour contourf", "contour")
_add("imagesc imshow", "image")
_add("clf cla colorbar", "pyplot plt.$()")
_add("title xlabel ylabel", "caption plt.$")
_add("zlabel", "caption plt.gca().set_zlabel")
_add("xlim ylim xticks yticks", "setting plt.$")
_add("grid box", "switch plt.$")

# The functions of packages.
_add("pkg", "pkg")
_add("butter cheby1 cheby2", "recursive_filter")
for _prefix, (_law, _arguments, _count) in {
    "norm": ("norm", "{1}, {2}", 2),
    "t": ("t", "{1}", 1),
    "chi2": ("chi2", "{1}", 1),
    "f": ("f", "{1}, {2}", 2),
    "beta": ("beta", "{1}, {2}", 2),
    "exp": ("expon", "scale={1}", 1),
    "gam": ("gamma", "{1}, scale={2}", 2),
    "bino": ("binom", "{1}, {2}", 2),
    "poiss": ("poisson", "{1}", 1),
}.items():
    _is_discrete = _prefix in ("bino", "poiss")
    for _kind, _method in {
        "pdf": "pmf" if _is_discrete else "pdf",
        "cdf": "cdf",
        "inv": "ppf",
    }.items():
        _called = f"float same: scipy.stats.{_law}.{_method}"
        _standard = f"(array) {_called}({{0}}); " * (_prefix == "norm")
        # SciPy's differ at zero.
        if not (_is_discrete and _kind == "inv") and _prefix + _kind != "fpdf":
            _add(
                _prefix + _kind,
                f"{_standard}(array{', scalar' * _count}) {_called}({{0}}, {_arguments})",
            )
for _names, _spelling in {
    "hann triang": "(count) float column: scipy.signal.windows.$({0})",
    "rectwin": "(count) float column: np.ones({0})",
    "kaiser": "(count, scalar) float column: np.kaiser({0}, {1})",
    "square": "(array) float same: scipy.signal.square({0}); (array, scalar) float same: scipy.signal.square({0}, {1} / 100)",
    "sawtooth": "(array) float same: scipy.signal.sawtooth({0}); (array, scalar) float same: scipy.signal.sawtooth({0}, {1})",
    "chirp": "(array, scalar, scalar, scalar) float same: scipy.signal.chirp({0}, {1}, {2}, {3})",
    "hilbert": "(vector) complex same: scipy.signal.hilbert({0}); (table) complex same: scipy.signal.hilbert({0}, axis=0)",
    "dct idct": '(vector) same: scipy.fft.$({0}, norm="ortho"); (table) same: scipy.fft.$({0}, axis=0, norm="ortho")',
    "dct2": '(table) same: scipy.fft.dctn({0}, norm="ortho")',
    "idct2": '(table) same: scipy.fft.idctn({0}, norm="ortho")',
    "downsample": "(vector, count) kept same: {0}[::{1}]; (table, count) kept same: {0}[::{1}]",
    "pdist": "(table) float row: scipy.spatial.distance.pdist({0})",
    "pdist2": "(table, table) float matrix: scipy.spatial.distance.cdist({0}, {1})",
    "mvnpdf": "(table, row, table) float column: scipy.stats.multivariate_normal.pdf({0}, {1}, {2})",
    "nansum nanmax nanmin": "(vector) scalar: np.$({0}); (table) row: np.$({0}, axis=0)",
    "medfilt2": '(table) kept same: scipy.ndimage.median_filter({0}, 3, mode="constant")',
}.items():
    _add(_names, _spelling)
for _name, _given, _spelling in (
    (
        "filtfilt",
        "vector, vector, @",
        "scipy.signal.filtfilt({0}, {1}, {2}, padlen=3 * (max(len({0}), len({1})) - 1))",
    ),
    ("xcorr", "@", "scipy.signal.correlate({0}, {0})"),
):
    _add(
        _name,
        "; ".join(
            f"({_given.replace('@', form)}) {form}: {_spelling}" for form in ("row", "column")
        ),
    )
