%% dividing by zero
a = 1 / 0; b = -1 / 0; c = 0 / 0; z = 0; d = 5 / z; e = z ^ -1; for k = 0:1, f(k + 1) = 1 / k; end

%% whole numbers are doubles
a = 10 ^ 16 + 1; p = 1; for k = 1:25, p = p * 3; end
n = 0; while n < 3, n++; end
big = n * 9007199254740991; f0 = 0; f1 = 1; for k = 1:90, t = f0 + f1; f0 = f1; f1 = t; end
printf('%d\n', a - 10 ^ 16, f1);

%% overflow gives Inf
a = 10 ^ 400; x = 1e200; b = x ^ 2; c = x * x; y = 2; for k = 1:12, y = y ^ 2; end

%% minus zero
a = 1 / -0; z = 0; b = 1 / -z; c = 1 / (z * -1);

%% powers
a = 2 ^ 3 ^ 2; b = -2 ^ 2; c = 2 ^ -1; d = (-8) ^ (1 / 3); e = [1 -4] .^ 0.5; f = 2 .^ [1 2; 3 4]; g = [1 2; 3 4] ^ 2; h = 0 ^ 0; k = (-2) ^ 3;

%% comparisons do not chain
a = 3 > 2 > 1; b = 1 < 2 < 3; c = 1 == 1 == 1; x = 5; d = 0 < x < 2;

%% logic binds more loosely than comparison
x = [1 -1]; y = [1 1]; a = x > 0 & y > 0; b = x > 0 | y < 0; c = !x == 0; d = 1 | 0 & 0; e = 2 & 3; f = ~0; g = ~true + 1; h = -true;

%% logicals in arithmetic
a = true + true; b = true * 2; c = (1 < 2) / 2; d = +true; e = true'; f = [true false] * [true; true];

%% text in arithmetic
a = '1' + '2'; b = 'a' * 2; c = 'abc' == 'abd'; s = 'b'; d = s - 'a'; e = -'a'; f = 97 == 'a'; g = 'a' < 'b'; h = s'; k = 'ab' + [1; 2];

%% matrix products
A = [1 2; 3 4]; a = A * [5; 6]; b = [1 2] * [3; 4]; c = [1; 2] * [3 4]; d = 2 * A; e = A .* A; f = zeros(2, 0) * zeros(0, 3); g = A' * A;

%% divisions
A = [4 1; 2 3]; a = A \ [1; 2]; b = [1 2] / A; c = A / 2; d = 2 \ A; e = A .\ 1; f = 1 ./ A; g = [1 1; 1 2; 1 3] \ [1; 2; 2];

%% operands of unknown size
function r = mix(a, b)
  r = {a * b, a / b, a ^ 2, a', -a, !a};
end
p = mix(3, 4); q = mix([1 2; 3 4], [2 0; 1 2]);

%% broadcasting starts at the first dimension
a = [1; 2] + [10 20 30]; b = ones(2, 3, 2) .* [1; 2]; c = reshape(1:2, 1, 1, 2) - [1 2]; d = [1 2] < [1; 2]; e = zeros(0, 3) + [1 2 3];

%% integers saturate and round
a = int8(100) + int8(100); b = uint8(3) - 5; c = int32(7) / int32(2); d = int8(-128) * -1; e = -int8(-128); f = uint8([10 200]) * 1.5; g = int16(5) / 0; h = int32(2) ^ 10; k = uint8(1) + true; m = int8(0) / 0;

%% 64-bit integers stay exact
a = intmax('int64') - 1; b = int64(9007199254740992) + 1; c = intmax('uint64') / 2; d = a == intmax('int64'); e = int64(3037000500) * int64(3037000499);

%% singles win over doubles
a = single(1) + 1; b = single([1 2]) * [3; 4]; c = single(0.1) == 0.1; d = int8(3) * single(2.5); e = single(2) ^ 0.5;

%% complex numbers
z = 3 + 4i; a = z * z'; b = z.'; c = z / 0; d = (1 + 2i) - 2i; e = 2i * 2i; f = 1i ^ 2; g = z > 4; h = [1i 2]'; k = exp(1i * pi); w = 2; m = 1i * w / (w - 2); n = i * j;

%% sizes that do not agree
[1 2] + [1 2 3]

%% a product that does not conform
[1 2] * [1 2 3]

%% elementwise sizes that do not agree
[1 2] .* [1 2 3]

%% a power of a rectangle
[1 2] ^ 2

%% integers of two classes
int8(1) + int16(1)

%% a cell in arithmetic
{1} + 1

%% NaN is neither true nor false
x = 0 / 0; if x, y = 1; end

%% not NaN
!NaN

%% short circuits
a = 0 && error('no'); b = 1 || error('no'); c = [] || 1; d = [1 1] && [1 0]; e = 2 && 3; x = 5; f = x || 0;

%% conditions on arrays
r = []; if [1 1], r(end + 1) = 1; end
if [1 0], r(end + 1) = 2; end
if [], r(end + 1) = 3; end
if ~[1 0], r(end + 1) = 4; end
if ~[], r(end + 1) = 5; end
if 'a', r(end + 1) = 6; end
if '', r(end + 1) = 7; end

%% a condition short-circuits single operators too
function r = either_way(a, b)
  r = 0;
  if a | b(5), r = 1; end
  if !a & b(5), r = 2; end
end
x = either_way(1, []); if [1 0] | [0 1], y = 1; end

%% ranges
a = 1:5; b = 0:0.1:0.3; c = 5:-2:0; d = 1:0; e = 1:0:5; f = 'a':'e'; g = int8(1):3; h = 1.5:4; k = -(1:3); m = 0:0.1:1; n = numel(0:1e-3:1); p = single(0):0.1:0.5; q = 1:[3 9];

%% concatenation
a = [[1; 2], [3; 4]]; b = [1:2; 3:4]; c = [[], 1; [], 2]; d = [zeros(1, 0); 1 2]; e = [int8(1) 2.7]; f = [true 2]; g = [true false]; h = ['ab', 67]; k = [single(1) 2]; m = ['ab'; 'c']; n = [1i 2]; p = [zeros(1, 0), zeros(1, 0)];

%% rows of different lengths
[1 2; 1 2 3]

%% columns of different heights
[[1; 2], [1 2 3]]

%% diagonal matrices stay diagonal
D = eye(2); a = 2 * D
b = D / 2
c = D + D
d = D + 1
e = D * [1 2; 3 4]
f = D'
g = 2 .* eye(2)
h = Inf * eye(2);
D(1, 1) = 0
D(1, 2) = 3

%% quotes keep their kind
a = sprintf('a\n'); b = sprintf("a\\n"); f = 'x\ty'; c = sprintf(f); g = "x\\ty"; d = sprintf(g); e = sprintf(['%d\n' '%d\t'], 1, 2); h = length('a\n');

%% large and unsigned integer arrays
u = uint8(mod(reshape(1:3000, 50, 60) * 7, 256)); v = fliplr(u); s = int16(u) * 200;
r = {u + v, u - v, u * 1.5, 200 - u, u / 3, 300 ./ u, s + s, -s - s, uint32(u) - uint32(v)};
r = cellfun(@(x) sum(double(x) .* (1:60)), r, 'UniformOutput', false);
clear u v s

%% single elements of other classes in loops
function r = walk(start, step)
  r = repmat(start, 1, 6); x = start;
  for k = 1:6
    x = (x * step + k) / 2 - 0.5; y = 3 - x ^ 2;
    if abs(x) > 1 && x ~= y, r(k) = x; else, r(k) = y; end
  end
  r(2, 2) = r(1); r(1, 1) = r(2, 2) + r(3);
end
a = walk(int8(3), 7); b = walk(uint8(9), 1.5); c = walk(single(0.1), 1.1); d = walk(1 + 2i, 0.5i);
e = walk(int32(-5), Inf); s.z = 2i; s.z(2) = 1; t = {int8(1)}; t{1}(3) = 5;

%% a literal in a loop is a new array each time
for k = 1:3, v = [1 2 3]; total(k) = sum(v); v(k) = 0; v([1 2]) = v([2 1]); v(v > 2) = -1; end

%% ranges with infinite limits and signed zeros
a = 0:-Inf:-Inf; b = Inf:0:Inf; c = single(0):-Inf:-1; d = 1 ./ (3:-1:-0); e = 1 ./ (3:-1:0);

%% a permutation moves NaN and Inf without spreading them
P = eye(3)([2 3 1], :); A = [1 NaN 3; Inf 5 6; 7 8 9]; x = P * A; y = A * P;

%% a sparse matrix divided by a singular or oblong diagonal
S = sparse([1 2 0; 0 3 4; 5 0 6]); x = diag([2 0 4]) \ S; y = S / diag([2 4], 2, 3);
z = diag([2 4], 3, 2) \ S; S(2) = single(7);

%% an exponent may be incremented
a = 2; x = 2 ^ a++;

%% empty rows of text count once there are characters
x = ['a'; char(zeros(1, 0))]; y = [char(zeros(0, 3)); char(zeros(2, 0)); 'A'];

%% a positive base keeps its angle under an infinite complex power
a = 10 ^ (Inf + 1i);
b = [10 1 0.5] .^ complex([Inf Inf -Inf], 1);
c = single(10) ^ (Inf + 1i);
d = [2 -2 10] .^ (1.5 - 2i);

%% a complex number times its conjugate is real
z = complex(sin(1:40), cos(0.3 * (1:40)))';
is_real = [isreal(z .* conj(z)), isreal(conj(single(z)) .* single(z))];
clear z

%% complex powers at poles and infinities
low = -Inf;
a = [low ^ 0.5, low ^ 1.5, low ^ -0.5, low ^ 3];
b = [(1 + 1i) ^ Inf, (1 + 1i) ^ -Inf, (0.5 + 0.5i) ^ Inf];
c = [0 ^ (-1 + 1i), 0 ^ (1 + 1i)];
d = [-Inf Inf 0 4] .^ 0.5;
e = [0 -8] .^ -0.5;
f = [-2 0] .^ [2 -0.5];
g = [-1 1] .^ NaN;

%% a negative base with a huge power stays real
%! differs: Octave takes whole powers from 2^31 on by the complex logarithm, which loses them
x = [(-1) ^ (2 ^ 31), (-1) ^ (2 ^ 53), (-0.5) ^ Inf, (-2) ^ -Inf, (-2) ^ Inf];
%! expect
x = [1 1 0 0 Inf];

%% zero to the power zero is one beside complex results
%! differs: Octave's 0 ^ 0 is 1, but NaN where another element makes the array complex
x = ([-2 0] .^ [0.5 0])(2);
%! expect
x = 1;

%% a sparse number may bound a range
r = {1:sparse(3), sparse(1):2:4};

%% an infinite complex factor gives an infinite product
z = [complex(Inf, Inf), complex(Inf, NaN), complex(NaN, -Inf), complex(NaN, 1), 1 + 2i];
a = z .* 1i; b = z.' .* z; c = z(1) * 1i; d = single(z) .* (2 - 1i);
