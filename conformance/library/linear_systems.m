%% a general system
a = [1 2; 3 4] \ [5; 6];
b = [1 2; 3 4] \ eye(2);
c = [5 6] / [1 2; 3 4];
d = [1 2i; 3 4] \ [1; 2];
e = single([1 2; 3 4]) \ [5; 6];

%% whole answers print as Octave prints them
[2 1; 1 3] \ [3; 4]
[4 -2; 1 1] \ [2; 3]
[3 1; 0 7] \ [4; 7]
[3 0; 1 7] \ [3; 8]
[4 1 0; 1 4 1; 0 1 4] \ [5; 6; 5]
magic(3) \ [15; 15; 15]
[2 1 -1; -3 -1 2; -2 1 2] \ [8; -11; -3]
inv([2 1; 1 1])
inv([1 2; 3 4])
inv([2 0; 0 4])
det([1 2; 3 4])
det(magic(3))
det([2 1; 1 2])
det([6 1 1; 4 -2 5; 2 8 7])
inv([1 2 3; 0 1 4; 5 6 0])
inv([1 1; 1 -1])

%% large systems of each kind
n = 70;
g = sin((1:n)' * (1:n) + (1:n)) + 20 * eye(n);
y = (1:n)';
a = g \ y;
b = triu(g) \ y;
c = tril(g) \ [y y];
d = (g' * g) \ y;
e = sum(inv(triu(g)));
f = sum(inv(g' * g));
clear g;

%% least squares
a = [1 1; 1 2; 1 3] \ [1; 2; 2];
b = [1 2 3] \ 6;
c = zeros(0, 2) \ zeros(0, 1);

%% a singular system
a = [1 2; 2 4] \ [1; 2];
[m, id] = lastwarn();

%% a nearly singular system
% Rounding picks one of many solutions, and decides whether the last pivot is exactly zero.
fitted = magic(4) * (magic(4) \ [1; 1; 1; 1]);
[~, id] = lastwarn();
id = strrep(id, 'nearly-', '');

%% a singular triangle
a = [1 2; 0 0] \ [1; 2];
[m, id] = lastwarn();

%% a nearly singular positive definite system
a = [1 1; 1 1 + 2 * eps] \ [1; 2];
[~, id] = lastwarn();

%% a nearly singular triangle
a = [1 2; 0 1e-20] \ [1; 2];
[m, id] = lastwarn();

%% a large singular system
a = diag([1:59, 0])(:, end:-1:1) \ ones(60, 1);
[~, id] = lastwarn();

%% systems with NaN
a = [1 NaN; 2 3] \ [1; 2];
b = [1 2; 3 4] \ [NaN; 1];
c = [1 2; 3 4; 5 NaN] \ [1; 2; 3];

%% systems with Inf
a = [1 Inf; 2 3] \ [1; 2];
b = [Inf 0; 0 1] \ [1; 2];

%% matrix powers
a = [1 2; 3 4] ^ 3;
b = [1 2; 3 4] ^ -2;
c = [2 1; 1 2] ^ 0.5;
d = 2 ^ [1 2; 3 4];
e = [1 2; 3 4] ^ 0;
f = [1 2; 3 4] ^ 0.5;

%% inv
[a, r] = inv([1 2; 3 4]);
b = inv([2 1; 1 2]);
c = inv([1 2; 0 4]);
d = inv(single([1 2i; 3 4]));
e = inv([]);
f = inv(4);
g = inverse([1 0; 2 4]);
inv(diag([1 2]))

%% inv of a singular matrix
a = inv([1 2; 2 4]);
[m, id] = lastwarn();
[b, r] = inv(zeros(2));
c = inv(0);
[d, s] = inv(diag([1 0]));
[e, t] = inv([1 2; 0 0]);

%% inv with Inf and NaN
[a, r] = inv(Inf);
[b, s] = inv(NaN);
[c, t] = inv([1 NaN; 2 3]);
[d, u] = inv([1 Inf; 2 3]);
[e, v] = inv([Inf 0; 0 1]);
[f, w] = inv(diag([1 Inf]));

%% inv([1 2 3]) is refused
inv([1 2 3]);

%% inv('a') is refused
inv('a');

%% inv({1}) is refused
inv({1});

%% inv of integers
a = inv(int8([1 2; 3 4]));

%% a = inv([true false; false true]) is refused
a = inv([true false; false true]);

%% pinv
a = pinv([1 2; 3 4; 5 6]);
b = pinv([1 2; 2 4]);
c = pinv(zeros(2, 3));
d = pinv(zeros(0, 3));
e = pinv([1 0; 0 1e-3], 0.01);
f = pinv([1 2i]);
g = pinv(single(2));
pinv(diag([2 0]))

%% det
a = det([1 2; 3 4]);
[b, r] = det(magic(3));
c = det([]);
d = det(single([1 2; 3 4]));
e = det([1 2i; 3 4]);
f = det(magic(11));
g = det([1 2; 2 4]);
h = det(eye(3)(:, [2 1 3]));
k = det([1 NaN; 1 1]);

%% det([1 2 3]) is refused
det([1 2 3]);

%% det({1}) is refused
det({1});

%% rcond
%! tolerance 1e-10 for b: the last bit of hilb(4), times its condition number of 3e4
a = rcond([1 2; 3 4]);
b = rcond(hilb(4));
c = rcond([]);
d = rcond([1 2; 2 4]);
e = rcond([1 2; 0 3]);
f = rcond([1 NaN; 1 1]);
g = rcond([1 Inf; 1 1]);
% The estimate for magic(5) turns on a tie. It is never below the true value, and close to it.
h = [1 - 1e-12, 3] / cond(magic(5), 1) <= rcond(magic(5));
i = rcond([4 1 -2; 3 -7 1; 2 5 9]);

%% linsolve
a = linsolve([1 2; 3 4], [1; 2]);
[b, r] = linsolve([1 2; 3 4], [1; 2], struct('TRANSA', true));
c = linsolve([1 2; 3 4], [1; 2], struct('UT', true));

%% lsqnonneg
[x, r, d] = lsqnonneg([1 2; 3 4; 5 7], [1; -1; 2]);

%% rref
[a, k] = rref(magic(4));
[b, j] = rref([0 1 2; 0 2 4]);
c = rref([1 2; 3 4], 10);

%% sylvester
a = sylvester([1 2; 3 4], [5 6; 7 8], [9 10; 11 12]);

%% norms of vectors
x = [1 -2 3];
a = [norm(x), norm(x, 1), norm(x, Inf), norm(x, -Inf), norm(x, 0), norm(x, 3), norm(x, 'fro'), norm(x, 'inf'), norm(x, -1), norm(x, 0.5)];
b = norm([1e200 1e200]);
c = norm([1e-200; 1e-200]);
d = norm([3i 4]);
e = norm(single([3 4]));
f = norm([]);
g = [norm([1 NaN]), norm([1 Inf]), norm([0 0]), norm(-2), norm(-2, 0), norm([1 NaN], Inf)];

%% norms of matrices
x = [1 -2; 3 4];
a = [norm(x), norm(x, 1), norm(x, Inf), norm(x, 'fro')];
b = norm(x, 'rows');
c = norm(x, 1, 'columns');
d = norm([1 NaN; 1 1]);
e = norm([1 Inf; 1 1]);
f = norm(x, 'fro', 'rows');

%% the 3-norm of a matrix
%! tolerance 1e-7: both sides iterate
a = norm([1 -2; 3 4], 3);

%% norm('a') is refused
norm('a');

%% norm(true) is refused
norm(true);

%% norm(int8(1)) is refused
norm(int8(1));

%% norm(ones(2, 2, 2)) is refused
norm(ones(2, 2, 2));

%% norm([1 2; 3 4], 0.5) is refused
norm([1 2; 3 4], 0.5);

%% norm(1, 'bad') is refused
norm(1, 'bad');

%% vecnorm
x = [1 -2; 3 4];
a = vecnorm(x);
b = vecnorm(x, 1, 2);
c = vecnorm(x, Inf);
d = vecnorm(x, 3, 3);
e = vecnorm([]);
f = vecnorm([3 4]);

%% vecnorm(1, 0) is refused
vecnorm(1, 0);

%% cond
a = [cond([1 2; 3 4]), cond([1 2; 3 4], 1), cond([1 2; 3 4], 'fro'), cond([]), cond([1 0; 0 0]), cond([1 2; 3 4; 5 6])];

%% cond([1 NaN; 1 1]) is refused
cond([1 NaN; 1 1]);

%% trace
a = trace([1 2; 3 4]);
b = trace([]);
c = trace(int8([100 0; 0 100]));
d = trace(2i);
e = trace([true false; true true]);

%% trace(ones(2, 2, 2)) is refused
trace(ones(2, 2, 2));

%% rank
a = [rank(magic(4)), rank([]), rank(zeros(2)), rank([1 0; 0 1e-3], 0.01), rank(1:3)];

%% tests of structure
a = [issymmetric([1 2; 2 1]), issymmetric([1 2; 2.1 1], 0.1), issymmetric([0 1; -1 0], 'skew'), issymmetric(1:2), issymmetric([]), issymmetric([1 1i; 1i 1]), issymmetric('a')];
b = [ishermitian([1 1i; -1i 1]), ishermitian([1 1i; 1i 1])];
c = [isdiag(eye(2, 3)), isdiag([1 1]), isdiag([]), istriu([1 2; 0 1]), istril([1 2; 0 1]), isdiag(speye(2)), isdiag('a')];
d = [isdefinite([2 1; 1 2]), isdefinite([1 1; 1 1]), isdefinite([1 2; 3 4])];
[l, u] = bandwidth([1 2 3; 4 5 6; 0 7 8]);
e = bandwidth(eye(2), 'upper');
f = isbanded([1 2; 0 1], 0, 1);

%% linsolve reads the triangle that it is told to, and rates the whole matrix
[a, ra] = linsolve([4 1; 2 3], [1; 2], struct('POSDEF', true));
[b, rb] = linsolve([2 1; 5 3], [1; 2], struct('UT', true));
c = linsolve([2 1; 5 3], [1; 2], struct('UT', true, 'LT', true));

%% lsqnonneg's start, options and later outputs
%! absolute 1e-13: some residuals are zero but for rounding
C = [1 0; 0 1; 2 1];
[a, ~, ~, fa, oa, la] = lsqnonneg([1 2 1; 3 1 4; 2 2 7; 1 0 0], [1; 5; 2; 7]);
[b, ~, ~, fb] = lsqnonneg(C, [1; 1; 3], [], optimset('MaxIter', 2));
[c, ~, ~, fc, ~, lc] = lsqnonneg(C, [1; 1; 3], [], optimset('TolX', 2));
d = lsqnonneg([1 1], 2, [0; 1]); defaults = lsqnonneg('defaults');

%% condest's vector, and lscov's choice of algorithm
[c, v] = condest([4 1 2; 3 4 9; 1 0 5]); x = lscov([1 0; 1 1; 1 2], [1; 2; 2], [], 'chol'); n = normest([]);

%% normest is exact
%! differs: Octave estimates, and falls short
n = normest([5 1 0; 1 4.9 0; 0 1 3]);
%! expect
n = norm([5 1 0; 1 4.9 0; 0 1 3]);

%% norms of rows with the default order
a = norm([3 4; 5 12], [], "rows");

%% refused: two directions of a norm
a = norm([3 4], "rows", "columns");

%% the inverse of minus zero
warning("off", "all");
a = inv(-0);

%% ols and lscov
%! tolerance 1e-12: another factorisation
X = [1 1; 1 2; 1 3; 1 5]; y = [1; 2; 4; 4];
[beta, sigma, r] = ols(y, X);
[x1, s1, m1, S1] = lscov(X, y);
[x2, s2, m2, S2] = lscov(X, y, [1; 2; 3; 1]);
[x3, s3, m3] = lscov(X, [y, y .^ 2], eye(4) + 0.2);

%% normest and condest
%! tolerance 1e-6: Octave estimates to that
n = normest([1 2; 3 4]); c = condest([1 2; 3 4]);

%% condest is exact
%! tolerance 1e-10: the inverse's last bit, times a condition number of 3e4
%! differs: Octave estimates, and may fall short
c = condest(round(9 * sin((1:21)' * (1:21) .^ 1.5)), 1);
%! expect
c = cond(round(9 * sin((1:21)' * (1:21) .^ 1.5)), 1);

%% normest of large matrices, with and without a dominant singular value
%! tolerance 1e-6: Octave estimates to that
a = normest(hilb(120)); b = normest(diag([1.1, ones(1, 119)]), 1e-12);
