"""What the translator knows of particular builtins. It only makes the Python nicer or faster."""

from __future__ import annotations


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


ALWAYS_SCALAR = _names(
    """columns cputime det exist feof is_function_handle isbool iscell iscellstr ischar iscolumn
    iscomplex isempty isequal isfloat isinteger islogical ismatrix isnumeric isreal isrow isscalar
    issparse issquare isstruct isvector length nargin nargout ndims nnz numel rank rows toc trace"""
)
SCALAR_WITHOUT_ARGUMENTS = _names("Inf NA NaN e eps inf nan pi rand randn realmax realmin")
SCALAR_FOR_SCALARS = _names(
    """abs acos asin atan atan2 bitand bitor bitshift bitxor ceil conj cos cosh double exp factorial
    fix floor gcd hypot imag isfinite isinf isnan isprime log log10 log2 mod real rem round sign sin
    sinh sqrt tan tanh xor"""
)
SCALAR_FOR_A_COLUMN = _names("all any mean prod sum sumsq")
# Each call gives an array that nothing else holds, even when it is 1x1.
NEW_ARRAYS = _names("Inf NaN cell eye false inf linspace nan ones repmat struct true zeros")
GIVE_ARRAYS = (
    SCALAR_WITHOUT_ARGUMENTS
    | SCALAR_FOR_SCALARS
    | SCALAR_FOR_A_COLUMN
    | _names(
        """cumsum eye false find inv linspace magic max min num2str ones randi randperm size sprintf
        true zeros"""
    )
)
# They call a function that they are given and do not keep it, so it needs no Octave text.
CALL_AT_ONCE = _names(
    """accumarray arrayfun bsxfun cellfun fminbnd fmincg fminsearch fminunc fsolve fzero integral
    lsode quad quadgk structfun"""
)
# They give nothing when they are not asked to, so as statements they have no `ans` to show.
SILENT_STATEMENTS = _names("help hist load tic toc who whos")
TAKE_A_FORMAT = _names("error fprintf printf sprintf warning")
# They read the caller's `nargin` and `nargout`.
READ_CALL_COUNTS = _names("isargout narginchk nargoutchk")
