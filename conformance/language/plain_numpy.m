%% functions of each element
x = [0.25 0.5 0.75]; n = [-2.5 -0.5 0.5 1.5 2.4];
a = [exp(x); sin(x); cos(x); tan(x); sinh(x); cosh(x); tanh(x); expm1(x); log1p(x); cbrt(x); sinc(x)];
b = [sqrt(x); log(x); log2(x); log10(x); asin(x); acos(x); atan(x); asinh(x); acosh(1 + x); atanh(x)];
c = [erf(x); erfc(x); erfinv(x); gamma(x); gammaln(x); lgamma(x); psi(x); deg2rad(x); rad2deg(x)];
d = [sec(x); csc(x); cot(x); sind(x); cosd(x); atan2(x, -1); hypot(x, 2)];
f = [abs(n); sign(n); floor(n); ceil(n); fix(n); round(n); mod(n, 2); rem(n, 2); mod(n, -2)];
g = [floor(-2.5) ceil(2.5) fix(-2.5) round(2.5) round(sqrt(7)) gcd(12, 18) lcm(4, 6) nchoosek(5, 2) factorial(5)];
h = [isnan([1 NaN]) isinf([Inf 1]) isfinite([nan inf]) xor([1 0], 1) logical([2 0]) true false];
k = [pi e eps realmin]; top = realmax; gap = eps(x); m = double(x > 0.3);

%% complex numbers
z = [1 + 2i, -3j] * i + j - I * J; w = sqrt(-4); p = (-8) ^ (1 / 3);
a = [real(z); imag(z); angle(z); arg(z); abs(z)]; b = conj(z); c = z'; d = z.'; f = complex(1, 2);
g = isreal(a); s = zeros(1, 2); s(2) = 1i;

%% operators by name
A = [1 2; 3 5]; v = [2 4];
a = [plus(A, v); minus(A, v); times(A, v); rdivide(A, v); ldivide(A, v); power(A, v)];
b = [mtimes(A, A); mrdivide(A, A'); mldivide(A, A'); mpower(A, 3); transpose(A); ctranspose(A)];
c = [eq(A, v); ne(A, v); lt(A, v); le(A, v); gt(A, v); ge(A, v); and(A > 1, v); or(A > 2, 0); not(A > 2)];
d = bsxfun(@minus, A, v'); f = v' * v; g = v * v'; h = v + v'; k = -(A > 2) + (A > 1); m = 2 .^ -(1:3);

%% making and measuring arrays
A = [zeros(2, 3); ones(1, 3); eye(2, 3)]; r = linspace(0, 1, 4); l = logspace(0, 1, 3); c = (0:0.1:0.3)';
s = [size(A) size(r) size(c, 1) numel(A) length(A) rows(A) columns(A) ndims(A) nnz(A)];
t = [isempty(A) isvector(r) isscalar(A) isrow(r) iscolumn(A) isequal(r, r') isequal(A, A)];
u = [ischar(r) iscell(r) isstruct(r) isnumeric(r) is_function_handle(r)];
B = reshape(A, 3, []); C = repmat(r, 2, 2); D = repmat(c, 1, 2); E = horzcat(c, c); F = vertcat(r, r);
[X, Y] = meshgrid(r, 1:2); [P, Q] = ndgrid(r, 1:2); G = cat(1, r, r); H = cat(3, X, Y); N = NaN(2, 1);
[p, q] = deal(1, r); K = hilb(3); T = toeplitz([1 2], [1 4 5]); L = blkdiag(X, 2);

%% rearranging and searching
A = [4 9 2; 3 5 7]; v = [3 1 3 2];
a = [fliplr(v); flip(v); circshift(v, 1); fftshift(v); ifftshift(v); sort(v); cumsum(v); cumprod(v)];
B = [flipud(A); tril(A); triu(A, 1); diff(A); sort(A, 2, 'descend')]; C = rot90(A); D = diag(v); d = diag(A);
[s, order] = sort(v, 'descend'); f = find(A > 3); [r, c] = find(A > 3); first = find(v == 3, 1);
u = [unique(v) union(v, [7 1]) intersect(v, [7 1]) setdiff(v, 3)]; m = ismember(v, [1 2]);
k = A(sub2ind(size(A), [1 2], [3 2])); g = arrayfun(@(x) x ^ 2 + 1, v); h = cellfun(@numel, {'ab', 'c'});

%% reductions
A = [4 9 2; 3 5 7; 8 1 1]; v = [3 1 NaN 2];
a = [sum(A); prod(A); mean(A); median(A); sumsq(A); std(A); var(A, 1); max(A); min(A, [], 1); dot(A, A)];
b = [sum(A, 2) any(A > 8, 2) all(A > 1, 2) std(A, 0, 2) max(A, 3)];
[top, at] = max(v); [low, where] = min(A, [], 2); c = sum(sum(A)) + sum(A(:)) + trapz(A(1, :)) + min(1, 2);
n = [norm(A) norm(A, 1) norm(A, 'fro') norm(A(1, :)) norm(A(:, 1), Inf)]; C = cov(A);

%% linear algebra, polynomials and signals
A = [4 1 0; 1 5 2; 0 2 6]; b = [1; 2; 3]; p = [1 -3 2];
a = [det(A) trace(A) rank(A) cond(A)]; B = [inv(A); inverse(A); pinv(A); chol(A); expm(A / 9)]; K = kron(A, [1 2]);
x = [A \ b, cross(b, A(:, 1)), eig(A), svd(A)]; y = A(:, 1:2) \ b; [Q, R] = qr(A); [U, S, V] = svd(A); W = U * S * V';
q = [polyval(p, [1 5]) polyder(p) polyint(p) conv(p, p) polyfit(1:4, [2 3 5 9], 2) interp1(1:3, p, 1.5)];
r = roots([1 0 1]); f = [filter([1 2], [1 0.5], p); fft(p); ifft(p)]; F = ifft2(fft2(A) * 1i);
n = nextpow2(100); w = [hamming(4) hanning(4) blackman(4)];

%% random numbers from a seed
rand('state', 1); randn('state', 2);
a = rand(2, 3); b = randn(3, 1); c = rand; p = randperm(5); k = randi(6, 1, 4);

%% text
s = ['Hello' ', ' 'World  ']; a = [lower(s) upper(s) tolower(s) toupper(s) strtrim(s) strrep(s, 'l', 'L')];
[word, rest] = strtok(s, ','); k = strfind(s, 'l'); b = regexprep(s, '(l+)o', '$1-'); s(1) = 'J';
t = [strcmp(s, word) strcmpi(word, 'HELLO')]; c = [char(65) blanks(2) int2str(2.5) num2str(pi) num2str(12) num2str(pi, 8)];
d = sprintf('%5.1f|%-4d|%s|%e%%', pi, 7, word, 0.5); f = sprintf('%d, %d; ', [1 2; 3 4]);

%% subscripts
A = reshape(1:12, 3, 4); v = 10:10:50; k = 2;
a = [v(end) v(end - 1) v(k:end) v(end:-1:1) v([1 3]) v(v > 20) v(1:2:end) v(k + (0:1)) A(5) A(k, :)];
b = A(:); c = A(A > 4); D = A([1 3], [2 4]); E = A(:, end:-1:2); F = v([1 2; 3 4]); g = A([2 7]);
A(A > 10) = [0 -1]; A(2, :) = []; A(:, end + 1) = [7; 8]; A(3) = 0.5; v(k) = []; v(end + 1) = 1; v(8) = 2;

%% values never share their elements
function x = spoil(x)
  x(1) = 0;
end
function y = same(x)
  y = x;
end
a = [1 2 3]; b = a; b(1) = 9; c = a(1:2); d = spoil(a); f = same(a); f(2) = 7; g = @() a(3); a(2:3) = 5; h = g();
s.v = a; t = s; t.v(1) = -1; u = s.v;

%% growth from nothing
for k = 1:3
  p(k) = k ^ 2; Q(k, k + 1) = k;
end
r = []; M = [];
for k = 3:-1:1
  r = [r k]; M = [M; k 2 * k];
end
c = {}; c{end + 1} = 'a'; c{end + 1} = 'b'; z = cell(1, 2); z{1} = 1; z{2} = 4; n = struct('a', 1);

%% control flow and optional arguments
function [y, n] = scaled(x, by, shift)
  if nargin < 2, by = 10; end
  if ~exist('shift', 'var'), shift = by / 2; end
  y = x * by + shift;
  if nargout > 1, n = numel(x); end
end
function f = fact(n)
  if n <= 1, f = 1; return; end
  f = n * fact(n - 1);
end
a = scaled(1); [b, n] = scaled([1 2], 3); c = feval(@scaled, 1, 2, 3); d = fact(5); t = 0;
while true
  t++;
  switch t
    case {1, 2}
      continue
    otherwise
      break
  end
end
do t *= 2; until t > 20
try
  assert(t > 0); error('no %d', t);
catch problem
  m = problem.message;
end
for column = [1 2; 3 4]
  t = t + column(2);
end

%% sets and their places
r = [3 1 3 2]; c = [2; 5; 3; 3];
[a, b, d] = unique(r); [f, g, h] = intersect(r, [2 3 3 9]); [m, n] = setdiff(r, 1);
[p, q] = ismember([3 7 2], r); u = union(r, c); v = setxor(r, [2 8]); w = ismember(5, c);
grown = []; for k = 1:3, grown = union(grown, [k 2 * k]); end; count = numel(grown); last = grown(end);
names = unique({'b', 'a', 'b'}); first = names{1}; has = ismember('b', names); both = numel(union(names, {'c'}));

%% whole numbers and special matrices
a = [magic(3)(:); magic(4)(:); magic(6)(:); magic(10)(:); magic(2)(:); magic(1)];
b = [primes(30) primes(1) factor(360) factor(1) factor(97)]; c = isprime([0 1 2 9 13]); d = isprime(7);
H = hankel(1:3, 3:6); z = nonzeros([0 2; 3 0]); [r, s] = ind2sub([2 3], [2 5]);
[R, p] = chol([4 1; 1 3]); [S, q] = chol([1 2; 2 1]); L = chol([4 1; 1 3], 'lower');
[V, D] = eig([2 1; 1 3]); [U, W, Z] = svd([1 2; 3 4; 5 7], 'econ');
u = [double(uint8([-3 2.5 300])) double(int8(-200)) double(uint16(7e4)) double(int16(1.5)) double(uint32(-1)) double(int32(2^40))];
t = [islogical(c) isbool(a) isfloat(a) isfloat(c)]; m = circshift([1 2; 3 4; 5 6], [1 1]); n = circshift(1:4, [0 1]);

%% parts of three dimensions
A = reshape(1:24, 2, 3, 4); a = squeeze(A(:, 2, :)); b = squeeze(A(1, :, :)); c = squeeze(A(2, 3, :));
B = permute(A, [3 1 2]); d = zeros(2, 4); d(:, :) = A(:, end, :); s = size(A(:, 1, :));

%% texts and numbers
a = strcat('a ', 'b ', 'c'); parts = strsplit('1.5  x 1,000', ' '); b = strjoin(parts, '-'); c = deblank(' x ');
d = [str2double(parts{1}) str2double(parts{2}) str2double(parts{3}) str2double('1_0')];
f = mat2str([1.5 pi; 1e10 -Inf]); g = mat2str([1; 2]); h = mat2str(pi, 4); m = circshift('abc', 1);
n = [isspace('a b'); isdigit('a1b'); isalpha('a1b'); isletter('a1b'); isupper('aB1'); islower('aB1')];
p = num2str([1 2 30]); q = num2str([1 -2 30]); r = num2str([1.5 -2 30]); s = num2str([0.25 1000.5]);
u = num2str([-10 2]); v = num2str([1 NaN]); w = num2str([-0.5 0.001]);

%% arrays of structs
s = struct('id', {}, 'at', {});
for k = 1:3, s(end + 1) = struct('id', k, 'at', [k; 2 * k]); end
ids = [s.id]; places = [s.at]; s(2) = []; n = numel(s); s(4).id = 9; gap = isempty(s(3).id);
for k = 1:2, t(k).name = sprintf('n%d', k); t(k).size = k; end
names = {t.name}; last = names{end}; total = 0;
for each = t, total = total + each.size; end
sizes = arrayfun(@(one) one.size ^ 2, t); has = [isfield(t, 'name') isfield(t(1), 'other')];
T = repmat(struct('v', []), 2, 3); T(2, 3).v(2) = 5; far = T(2, 3).v; near = isempty(T(1, 1).v); shape = size(T);

%% nested structs and their fields
p.inner.values(3) = 1; p.inner.table(2, 2) = 4; p.list(2).x = 7; p.cells{2} = 'b';
a = p.inner.values; b = p.inner.table; c = p.list(2).x; d = p.cells{2};
q = struct('x', 1, 'y', 2); names = fieldnames(q); total = 0;
for k = 1:numfields(q), total = total + q.(names{k}); end
r = rmfield(q, 'x'); f = [isfield(r, 'x') getfield(r, 'y')];
best = []; before = isempty(best); if total > 0, best = q; end; after = isempty(best);

%% cells of anything
c = cell(1, 3); c{1} = [1 2]; c{2} = 3; gap = isempty(c{3}); c{3} = [4 5 6];
a = [c{:}]; b = cellfun(@numel, c); d = cell2mat(cellfun(@(x) 2 * x, c, 'UniformOutput', false));
c(end + 1) = {7}; c([1 2]) = []; f = [c{:}]; g = cellfun('isempty', c);
T = cell(2, 2); T{1, 2} = 5; T{2, 1} = 6; h = T{1, 2} + T{2, 1}; row = num2cell([1 2 3]); m = vertcat(row{:});
n = 0; for word = {'ab', 'cde'}, n = n + numel(word{1}); end
nested = {{1, 2}, {3}}; p = nested{1}{2}; q = arrayfun(@(x, y) x * y, [1 2], [3 4]);

%% a container is a value
1;
function s = twice(x), s.a = x; s.b = x; end
function list = same(one), for k = 1:2, list(k) = one; end, end
function list = changed(list), list(1).v(1) = -1; end
s = twice([1 2]); s.a(1) = 9; a = s.b;
one.v = [1 2]; list = same(one); other = changed(list); b = [list(1).v other(2).v one.v];
second = list(2); second.v = 0; list(1).v(2) = 5; c = [list(2).v other(1).v];
x = [1 2]; cells = {x, x}; cells{1}(1) = 7; d = [cells{2} x];
R = repmat(one, 1, 2); R(1).v(1) = 3; f = [R(2).v one.v]; R(2) = R(1); R(2).v(2) = 8; g = R(1).v;

%% global and persistent variables are values
1;
function bump(), global G; G(1) = G(1) + 1; end
function y = bumped(x), bump(); y = x(1); end
function y = current(), global G; y = G; end
function n = counted(), persistent count = 0; count = count + 1; n = count; end
function n = lazy(), persistent kept; if isempty(kept), kept = 10; end; kept = kept + 1; n = kept; end
global G
x = [1 2]; G = x; a = G; bump(); b = bumped(G); c = current(); bump(); d = G;
f = [counted() counted() lazy() lazy()];

%% any number of arguments
1;
function y = total(first, varargin)
  y = first + nargin;
  if nargin > 2, y = y * varargin{2}; end
  for k = 1:numel(varargin), y = y + varargin{k}; end
end
a = total(1); b = total(1, 2); c = total(1, 2, 3);

%% signals
x = [1 3 -2 4]; a = conv(x, [1; 2])(:); b = conv(x, [1 1], 'same'); c = conv(x, [1 2 3], 'same'); d = conv(2, x);
[q, r] = deconv([1 3 3 5], [1 1]); [h, w] = freqz([1 1], [1 -0.5], 8); g = freqz(x, 1, [0.1 0.2]);
[m, f] = freqz(x, [1 0.2], 4, 100); [n, v] = freqz(x, 1, 4, 'whole'); u = unwrap([0 3 7 -1]);
A = conv2(magic(3), [1 2; 3 4]); B = conv2(magic(4), [1 2; 3 4], 'same'); C = filter(1, [1 -0.5], magic(3));
p = [postpad(x, 6) postpad(x, 2) cummax(x) cummin(x) diff(x, 2) gradient(x) gradient(x, 0.5)];
s = [mode([1 2 2 1]) range(x) meansq(x)]; [big, at] = max([1 + 1i, -2, 1i]); z = round([1.5 - 2.5i, 0.2]);

%% numerical methods
A = [1 2 3; 4 5 6; 7 8 10]; [L, U, P] = lu(A); [M, V] = lu(A); R = rref([A [1; 2; 4]]); S = rref(magic(4));
x = [1 2 3 5]; y = x .^ 3; a = [cumtrapz(y) cumtrapz(x, y) poly(x) poly(A)]; W = vander(x); T = sqrtm([4 1; 1 3]);
b = [interp1(x, y, 2.5, 'linear') interp1(x, y, [1.5 4], 'spline') interp1(x, y, 4, 'pchip') spline(x, y, [0 4])];
c = [fzero(@(t) t ^ 2 - 2, [0 2]) quad(@(t) t ^ 2, 0, 1) integral(@(t) exp(t), 0, 1) quadgk(@(t) sin(t), 0, 1)];
d = [tand(30) atand(2) asind(0.3) acosd(0.3) sech(1) coth(1) nthroot(-8, 3) nthroot(-32, 5) pow2(3) besselj(1, 2) beta(2, 3)];
f = [bitand(12, 10) bitor(12, 10) bitxor([12 1], 10) bin2dec('101') strncmp('abc', 'abd', 2) strncmp('a', 'a', 2)];
g = dec2bin(5); h = dec2bin(5, 6); B = sortrows([3 1; 1 2; 1 1]); C = rot90(A, 2); I = eye(size(R));
m = [accumarray([1; 3; 1], 1) accumarray([1; 3; 1], [4; 5; 6])]; n = mod(5, 0); D = polyval([1 2], A);

%% functions from texts, and how many outputs are wanted
1;
function [a, b] = either(x), if nargout < 2, a = -x; else, a = x; b = 2 * x; end, end
function y = scaled(x, by = 3), y = x * by; end
f = inline('x ^ 2 + pi * a'); g = inline('u - v', 'v', 'u'); h = str2func('@(t) t + 1'); m = @cos;
a = [f(1, 2) g(1, 5) h(2) m(0) either(1) scaled(2) scaled(2, 4) isa(2, 'double') isa(h, 'function_handle')];
[b, c] = either(1); assert(b, 1); assert(c, 2.01, 0.1);
names = {'p', 'q'}; for k = 1:2, s.(names{k}) = k; end; d = s.q;
clear f g h m

%% arrays that grow into complex ones, and infinities
for k = 1:3, z(k) = exp(1i * k); Z(k, :) = z(k) * [1 2]; end
a = 0 ^ -1; b = 1e200; b = b ^ 2; c = realmax('double'); d = zeros(1, 2, 'double');
f = [interp1([0 1 2], [1 3 2], [0.5 1.5], 'cubic')]; g = func2str(@(x) x + 1);

%% the old name of circshift
%! octave 7.3
a = shift(1:4, 1); b = shift([1 2; 3 4; 5 6], -1);

%% outputs and parts are values
1;
function [a, b] = both(), a = zeros(1, 2); b = a; end
function [s, v] = inside(), v = [1 2]; s.v = v; end
[p, q] = both(); p(1) = 1; [s, v] = inside(); v(1) = 5; a = s.v;
x = [1 2]; c = {x}; x(1) = 0; b = c{1};
one.n = 1; list = [one one]; outer = struct('one', one); one.n = 2; d = [list(1).n outer.one.n];
t = [one one]; t = t([1 1]); t(1).n = 9; f = t(2).n;

%% statistics and bins
x = [3 1 4 1 5 9 2 6]; y = x .^ 2 - (1:8); X = [x' y' ones(8, 1)];
a = [corr(x', y') skewness(x) kurtosis(x) prctile(x, 30) quantile([x NaN], 0.9) prctile(x', [25 50])];
b = [quantile(x, [0.25; 0.5]); histc(x', [1 2 5 9]); zscore(x')]; c = [histc([x NaN], [2 4 6]) zscore(y) detrend(x)];
A = [corrcoef(x, y) corrcoef(X(:, 1:2)) corr(X(:, 1:2))]; B = zscore(X);

%% coordinates, filters and subspaces
[t, r] = cart2pol([1 -1 0], 2); [u, v] = pol2cart(t, r); A = magic(4); N = null(A); N = N * N';
a = [atan2d(1, -2) erfcinv(0.3) erfcx(2) betainc([0.2 0.7], 2, 3) repelem([1 2], 2) repelem(3, 2) issymmetric(A) issymmetric(A + A')];
b = [fftconv([1 2], [3 4 5]) fftfilt([1 2], [3 4 5]) startsWith('abc', 'ab') endsWith('abc', 'ab')];
c = [bartlett(4); linsolve([2 1; 1 3], [1; 2]); repelem([1; 2], 2); fftconv([1; 2], [3; 4])];
B = [filter2([1 2; 3 4], A) filter2([1 2 3], A) filter2(magic(5), A)]; L = logm([4 1; 1 3]);

%% one seed for both generators
rng(42); a = [rand randn]; rng('default'); b = [randn rand];
