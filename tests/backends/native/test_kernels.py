"""Each construct and each function's kernel must run natively, and give the bytecode's bits."""

import pytest

from pyoctlike.backends.native.kernels import APPLYING, RULES
from pyoctlike.records import function_names, record_of
from pyoctlike.values.openblas import openblas_function

START = """
X = randn(30, 7); P = rand(30, 7); S = X' * X; W = randn(7); L = tril(W) + 3 * eye(7);
Wt = W'; D = 0.3 * eye(7); bytes = uint8(255 * P); ints = int32(1e9 * X); text = 'the quick fox';
out = cell(1, 0); z = 0.1 + 0.2i; s.v = X(:, 1); s.n = 0; cells = {W, S};
cube = uint8(255 * rand(8, 4, 3)); long = randn(200, 1); few = long .* (long > 1);
recs = struct('v', {1, 2}); spectrum = fft(X)'; web = sparse(X .* (P > 0.7));
stack = randn(3, 8, 9);
"""
NUMBERS = """exp(x); log(p); sin(x); cos(x); tan(x); tanh(x); sinh(x); cosh(x); atan(x); asin(p)
    acos(p); log10(p); log2(p); log1p(p); expm1(x); sqrt(p); abs(x); sign(x); floor(x); ceil(x)
    fix(x); round(x); mod(x, 0.3); mod(9 * x, 2); rem(x, 0.3); max(x, p); min(x, 0.1); x .^ 2
    x .^ 3; x .^ -1; p .^ x; 2 .^ x; p .^ 1.5; x .^ k; isnan(x); isinf(x); isfinite(x); -x; +x
    logical(x); !x; x & p; x | 0; uint8(300 * x); int8(99 * x); int16(x); uint16(x); int32(1e9 * x)
    uint32(1e9 * x); double(x > 0); char(floor(99 * p)); sum(x); sumsq(x); prod(x); any(x > 1)
    all(x); nnz(x); max(x); min(x); numel(x); length(x); rows(x); columns(x); size(x); isempty(x)
    isscalar(x); size(x, 2); zeros(size(x)); ones(2, k); true(1, 2); false; rand(size(x)); randn"""
OTHERS = """atan2(X(k), P(k)); bitand(k, 6); bitor(k, 9); bitxor(bytes(k), 77); bitshift(k, k - 5)
    pi * e + eps + realmin - realmax / flintmax; [Inf, NaN, inf, nan, NA, SEEK_SET]; z * i + j
    real(z * k) + imag(conj(z)); abs(z + k); exp(z * k); k / z; (z - k) ^ 2; z' * z; -z
    bytes(k) / 3 - 20; -ints(k); abs(ints(k)); mod(ints(k), 7); bytes(k, :) * 1.7; ints(k) / 0
    strcmp(text(k:k + 2), 'qui'); [text(k), 'ab']; text(k) - 'a'; mean(X); mean(X(k, :)); sum(X, 2)
    find(X(k, :) > 0); X(X(:, k) > 0, 2:3); X(end:-2:1, end); [X(k, :); P(k, :)]; [k, 1; 2, k]
    0:0.1:k / 10; k:-1:3; eye(3) * k; D / k - D; D + W; W * D; D * X(k, :)'; cells{2}(k, :)
    recs(2).v; s.v(k); min(X(k, :), [], 2); reshape(X, 7, []); reshape(X(:, k), 5, 6); xor(k > 3, 1)
    repmat(X(k, :), 2, k); not(X(k, :) > 0); randi(k); randi([-3, k]); isdigit(text); toupper(text)
    tolower('aB1'); isspace(text(k + 2)); isalpha(text); isletter(text(k)); isupper('aB')
    islower('aB'); upper(text(k)); lower("AB"); cube(k, 2, end); cube(:, 2:3, 2); size(cube, 3)
    rows(cube); sum(few .* long .* k); cumsum(X(k, :)); cumprod(X(:, k)); cumsum(X(k, :) > 0)
    diff(X(:, k)); flip(X(:, k)); fliplr(text); flipud(X(:, k) > 0); circshift(X(k, :), 9 - 3 * k)
    sort(round(X(:, k) + 9)); sort(X(k, :), 'descend'); cross(X(k, 1:3), P(k, 1:3)); gcd(12, -k)
    polyval(X(k, :), k); polyval(X(:, k), W); isequal(X(k, :), X(3, :)); isequal(text(k), 'e')
    ismember(k, [3 5]); isnumeric(k); isreal(z * k); islogical(k > 1); isbool(k); ischar(text)
    deal(W); diag(X); diag(X(k, :)); max(X); min(X, [], 2); X(P > 0.1 * k); spectrum(k) * z
    spectrum(k, end); size(spectrum); length(spectrum); -2i * k / 3; 2i / -k; 3i / (k * 1i)
    feval(@abs, k); bsxfun(@minus, X, X(k, :)); bsxfun(@rdivide, X, P(:, k)); plus(k, W)
    minus(k, 1); times(W, k); rdivide(k, W); eq(k, 3); ne(k, W); lt(W, 0); le(k, 3)
    gt(k, 3); ge(W, k); transpose(X); sub2ind(size(X), k, 2); hypot(X(k), P(k)); complex(k, X(k))
    angle(z * k); arg(-k); sqrt(z - k); log(z * k); sin(z * k); cos(z + k); (z * k) ^ 3
    max(bytes(k), 99.5); min(300, bytes(k, :)); max(bytes(k, :)); min(ints); sum(bytes(k, :))
    bitshift(bytes(k), k - 4); isalnum(text); ispunct('a,'); ismember(text(k), 'aeiou')
    norm(X(k, :), 2); find(X > k / 9); find(X(:, k) > 0, 2); find(X(k, :) > 9, 1); find(W > 99)
    nonzeros(round(X)); nonzeros(X(k, :) > 0); triu(X); tril(W * k); ndims(X); isvector(X(k, :))
    isrow(X); iscolumn(X(:, k)); full(W * k); squeeze(X(k, :)); squeeze(cube(k, 2, :)); X(k, 2, 1)
    squeeze(stack(2, :, 2:k + 2)); squeeze(stack(:, k, :)); reshape(stack(:, :, [k, 1]), 3, [])
    find(web(:, k)); find(web(k, :)); find(web); nonzeros(web(k, :)); nonzeros(web(:, end))
    nnz(web(:, k)); full(web(k, 2)); full(web(k, :)); web(k, :) * W; web(:, k)' * X; size(web)
    sum(X(k, :), find(size(X(k, :)) != 1, 1)); max(X, [], find(size(X) != 1, 1)); Inf(2, k)
    nan(k); max(stack(2, k, :)); sum(cube(k, 1, :)); stack(:); trace(W * k); trace(D)
    norm(X(:, k), 1); norm(X(k, :), Inf)"""
COMPLEX = """u + v; u - X(:, k); k - u; u * k; u .* v; X(:, k) .* u; z * X(k, :); u * z; u / k
    u / z; u ./ v; k ./ u; u ./ X(:, k); -u; u'; u.'; u + v.'; conj(u); real(u); imag(u); abs(u)
    exp(u); sum(u); sum(spectrum, 2); sum(spectrum); u(k + 9:-1:k); u([2, k]); spectrum(:)
    [u; v; k]; [z, k]; [u, X(:, k)]; numel(u); spectrum(2:3, 2:k + 2)
    exp(-2i * pi * k * (0:9) / 10)
    u' * v; u.' * X(:, k); X(:, k)' * u; u' * u; dot(real(u), X(:, k)); u(X(:, k) > 0); z + W"""
PRODUCTS = """X * W; X * W'; X' * P; X' * X; X * X'; W' * X'; Wt * W; X * W(:, k); X' * P(:, k)
    W(k, :) * W; W(k, :) * X'; X(:, k) * P(k, :); X(k, :) * P(k, :)'; s.v' * s.v; X(:, k)' * X(:, k)
    -X' * s.v; X(1:k, :) * W(:, 1:k); X(:, 1:k) * W(1:k, :); norm(X(k, :)); dot(X(:, k), s.v)
    W \\ X(k, :)'; X / W; S \\ W; S \\ W(:, k); L \\ W; L' \\ W; X / S; (W + D) * Wt
    inv(W); inv(S); inv(L); inverse(L'); inv(S(1:2, 1:2) * k); chol(S * k); chol(k)
    chol(S + tril(W) - diag(diag(W))); dot(X, P); dot(X, P, 2); dot(X(:, k), s.v, 1)
    dot(Wt, W, 1); det(S * k); det(L); det(D); det(k); det(W * k); det(X(k:k + 1, 1:2))"""


def split(text):
    marked = text.replace("); P(k", ")$ P(k").replace("1; 2, k", "1$ 2, k")
    return [
        each.strip().replace("$", ";") for line in marked.splitlines() for each in line.split(";")
    ]


def in_groups(formulas, size=12):
    return [formulas[at : at + size] for at in range(0, len(formulas), size)]


def loop_of(formulas, before=""):
    """It is run twice, and the results of each last iteration are kept."""
    body = "".join(f"y{at} = {each};\n" for at, each in enumerate(formulas))
    loop = f"for k = 2:last\n{before}{body} end"
    return f"{START} for last = [3, 7]\n{loop}\nout{{end + 1}} = {{{kept(formulas)}}}; end"


def kept(formulas):
    return ", ".join(f"y{at}" for at in range(len(formulas)))


@pytest.mark.parametrize("index", ["k", "k, :", ":, k"])
@pytest.mark.parametrize("formulas", in_groups(split(NUMBERS), 24))
def test_functions_of_numbers_and_vectors(in_both_tiers, formulas, index):
    code = loop_of(formulas, f"x = X({index}); p = P({index});")
    assert in_both_tiers(code) == 8, in_both_tiers.reasons


@pytest.mark.parametrize("formulas", in_groups(split(OTHERS)))
def test_other_classes_and_shapes(in_both_tiers, formulas):
    assert in_both_tiers(loop_of(formulas)) == 8, in_both_tiers.reasons


@pytest.mark.skipif(not openblas_function("cblas_dgemm"), reason="NumPy has another BLAS")
@pytest.mark.parametrize("formulas", in_groups(split(PRODUCTS)))
def test_products_and_quotients(in_both_tiers, formulas):
    assert in_both_tiers(loop_of(formulas)) == 8, in_both_tiers.reasons


def test_every_kernel_has_a_rule_and_is_tried_here():
    tried = NUMBERS + OTHERS + PRODUCTS
    for name in function_names():
        if kernel := record_of(name).kernel:
            assert kernel.split()[0] in RULES or kernel in APPLYING
            assert (
                kernel == "constant" or f"{name}(" in tried or name in ("false", "randn", "assert")
            ), name


def test_squares_are_those_of_the_c_library(in_both_tiers):
    code = "x = randn(1, 50000); y = x; for k = 1:numel(x), y(k) = x(k) ^ 2; end"
    assert in_both_tiers(code) == 50000


def test_the_outputs_of_find(in_both_tiers):
    calls = ["X > 1", "round(X(k, :))", "web", "web(k, :)", "web(:, k)", "X(:, k) > 0, 3"]
    body = "".join(f"[i{n}, j{n}, v{n}] = find({each});" for n, each in enumerate(calls))
    assert in_both_tiers(f"{START} for k = 1:7, {body} end") == 7, in_both_tiers.reasons


def test_a_default_dimension_and_checks(in_both_tiers):
    code = """
    function y = shares(x, dim)
      if nargin < 2
        dim = find(size(x) != 1, 1);
        if isempty(dim), dim = 1; end
      elseif nargin > 2 && iscellstr(dim)
        disp(dim);
      end
      y = x ./ sum(x, dim);
    end
    function check(k), assert(k < 6, 'too far'); end
    P = rand(9, 3);
    for k = 1:9
      a = shares(P(k, :)); b = shares(P(:, 2) * k); c = shares(P * k, 2);
      assert(k); check(k);
    end"""
    assert in_both_tiers(code) == 5, in_both_tiers.reasons


def test_a_mask_on_one_number(in_both_tiers):
    code = """y = zeros(1, 9);
    for k = 1:9
      x = k - 5; a = 2 * k; x(x < 0) = 0; big = a > 12; x(big) = a(big); x(k == 6) += 1;
      y(k) = x + numel(a(big));
    end"""
    assert in_both_tiers(code) == 9, in_both_tiers.reasons


def test_matrices_that_lie_by_rows_in_records(in_both_tiers):
    code = """s(1).A = randn(4, 6)'; s(2).A = randn(6, 4); c = {randn(3, 6)'};
    for k = 1:6, y = s(mod(k, 2) + 1).A(k, :) * s(1).A' * c{1}; end"""
    assert in_both_tiers(code) == 6, in_both_tiers.reasons


def test_writes_into_identities_and_ranges(in_both_tiers):
    code = """
    for k = 1:6
      G = eye(3); G(1:2, 3) = [k; 2]; L = eye(4); p = 1:5; D = eye(2); q = 1:3;
      for i = 2:4, t = p(i); p(i) = p(1); p(1) = t + L(i, 1); L(i, i - 1) = k; L(i, i) = 2; end
      if k == 3, D(2, 2) = k; end
      for i = 1:k - 5, q(i) = 0; end
      if k == 3, kept = D; end
    end"""
    assert in_both_tiers(code) >= 5, in_both_tiers.reasons


def test_writes_across_pages(in_both_tiers):
    code = """I = uint8(255 * rand(5, 4, 3)); V = zeros(5, 2, 4);
    for k = 1:5
      I(k, 2, :) = double(reshape(I(k, 1, :), 1, 3)) * 1.3; V(k, 1, 2:3) = k; V(k, 2, :) = (1:4)';
    end"""
    assert in_both_tiers(code) == 5, in_both_tiers.reasons


def test_optional_arguments(in_both_tiers):
    code = """
    function y = scaled(x, varargin)
      if isempty(varargin), y = x; else, y = x * varargin{1} + varargin{end} + nargin; end
    end
    for k = 1:5, a = scaled(k); b = scaled(k, [1, 2]); c = scaled(k, 2, k); end"""
    assert in_both_tiers(code) == 5, in_both_tiers.reasons


@pytest.mark.skipif(not openblas_function("cblas_dgemm"), reason="NumPy has another BLAS")
@pytest.mark.parametrize("formulas", in_groups(split(COMPLEX.replace("u; v; k", "u$ v$ k"))))
def test_complex_arrays(in_both_tiers, formulas):
    code = loop_of(formulas, "u = spectrum(k, :).'; v = X(:, k) + 2i * P(:, 1);")
    assert in_both_tiers(code) == 8, in_both_tiers.reasons


def test_writes_into_complex_arrays(in_both_tiers):
    code = """
    function y = doubled(y), y += y; end
    Z = randn(4, 6) + 1i; w = Z(:, 1); last = [1i, 2];
    for k = 1:6
      w += 0.1 * Z(:, k); Z(:, k) = doubled(w); Z(1, 2:3) = k; w([2, 1]) = w(1:2); w(:) = w;
      made = w.'; made(1:2) = 1i * k; kept = made; made(2) = 0; Z(2:3, 1:2) *= 1i;
      last(1) = max(5 - k, 0) * 1i;
    end"""
    assert in_both_tiers(code) == 5, in_both_tiers.reasons
