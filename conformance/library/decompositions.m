%% chol
x = [4 2; 2 3];
a = chol(x);
b = chol(x, 'lower');
[c, p] = chol([1 2; 2 1]);
d = chol([4 2; 99 3]);
e = chol([2 1i; -1i 2]);
f = chol([]);
g = chol(single(4));
[h, q] = chol(-1);
k = chol([4 99; 2 3], 'lower');

%% chol([1 2; 2 1]) is refused
chol([1 2; 2 1]);

%% chol([1 2 3]) is refused
chol([1 2 3]);

%% chol(1, 'bad') is refused
chol(1, 'bad');

%% cholinv and chol2inv
x = [4 2; 2 3];
a = cholinv(x);
b = chol2inv(chol(x));

%% cholupdate
r = chol([4 2; 2 3]);
a = cholupdate(r, [1; 2]);
b = cholupdate(r, [1; 0.5], '-');
[~, e] = cholupdate(r, [5; 5], '-');

%% lu
x = [1 2 3; 4 5 6; 7 8 10];
[l, u, p] = lu(x);
[a, b] = lu(x);
y = lu(x);
[~, ~, v] = lu(x, 'vector');
[c, d, e] = lu([1 2 3; 4 5 6]);
[f, g, h] = lu([1 2; 3 4; 5 7]);
[k, m] = lu([]);
p

%% qr
x = [1 2; 3 4; 5 7];
[q, r] = qr(x);
[a, b] = qr(x, 0);
[c, d] = qr(x', 'econ');
[e, f] = qr([1 2i; 3 4]);
[g, h] = qr(x, [1; 2; 3]);
[k, m] = qr([]);

%% qr with one output
x = [1 2; 3 4; 5 7];
a = qr(x);
b = qr(x, 0);

%% qr with pivoting
x = [1 2; 3 4; 5 7];
[q, r, p] = qr(x);
[a, b, c] = qr(x, 0);
[d, e, f] = qr(x, 'vector');
[g, h, k] = qr(x, 'econ');
p

%% givens and planerot
%! absolute 1e-15: a rotated zero
a = givens(3, 4);
[c, s] = givens(-1, 2);
[g, y] = planerot([3; 4]);
b = givens(1i, 2);

%% svd
x = [1 2; 3 4; 5 7];
a = svd(x);
[u, s, v] = svd(x);
[b, c, d] = svd(x, 'econ');
[e, f, g] = svd(x', 0);
[h, k, m] = svd([2 1; 1 3]);
[n, p, q] = svd([1 2i; 3 4]);
r = svd(single(x));
[t, w, y] = svd(x');
s

%% svd of empty matrices
a = svd([]);
[u, s, v] = svd(zeros(0, 2));
[b, c, d] = svd(zeros(0, 2), 'econ');

%% svd keeps its signs on larger matrices
%! tolerance 1e-8: close singular values
x = sin((1:30)' * (1:30) .^ 2);
[u, ~, v] = svd(x);
a = [u(1, :); v(1, :)];
[u, ~, v] = svd(x(1:9, 1:9));
b = [u(1, :); v(1, :)];
clear x u v;

%% svd keeps its signs on large matrices
%! absolute 1e-10: two methods of decomposition
x = sin((1:250)' * (1:250) .^ 2) .* 0.98 .^ (1:250);
[u, ~, v] = svd(x(1:110, 1:110));
a = [u(1, 1:20); v(1, 1:20)];
[u, ~, v] = svd(x(:, 1:110));
b = [u(1, [1:20, 250]); v(1, 1:21)];
[u, ~, v] = svd(x(1:110, :), 'econ');
c = [u(1, 1:20); v(1, 1:20)];
[u, ~, v] = svd(x(1:110, 1:130));
d = [u(1, 1:21); v(1, [1:20, 130])];
[u, ~, v] = svd(x(1:130, 1:110), 0);
e = [u(1, 1:20); v(1, 1:20)];
clear x u v;

%% svd([1 NaN]) is refused
svd([1 NaN]);

%% null and orth
a = null([1 2 3]);
b = null([1 2; 2 4]);
c = null(eye(2));
d = orth([1 2; 2 4]);
e = orth(magic(3));
f = null([]);
g = null(zeros(0, 2));
h = orth([]);
k = null([1 0; 1 0; 1 0]);

%% subspace
a = subspace([1; 0; 0], [1 0; 1 0; 0 1]);

%% eig of a symmetric matrix
x = [2 1 0; 1 3 1; 0 1 5];
a = eig(x);
[v, d] = eig(x);
[b, c] = eig([2 1i; -1i 3]);
e = eig(single(x));
[f, g] = eig([1 2; 2 1]);
d

%% eig of a general matrix
[v, d, w] = eig([1 2; 3 4]);
[a, b] = eig([0 1; -2 1]);
c = eig(magic(3));
[e, f] = eig([1 2i; 3 4]);
g = eig([]);
h = eig(5);

%% eig options
a = eig([1 2; 3 4], 'matrix');
[v, d] = eig([1 2; 3 4], 'vector');
[b, c] = eig([1 2; 3 4], 'nobalance');

%% eig keeps its signs on larger matrices
%! tolerance 1e-8: close eigenvalues
x = sin((1:30)' * (1:30) .^ 2);
[v, ~] = eig(x + x');
a = v(1, :);
[v, ~] = eig(x(1:9, 1:9) + x(1:9, 1:9)');
b = v(1, :);
clear x v;

%% eig of two matrices
[v, d] = eig([1 2; 2 1], [3 1; 1 2]);
[a, b] = eig([1 2; 3 4], [5 6; 7 9]);
c = eig([1 2; -3 1], [2 0; 1 1]);

%% eig([1 2 3]) is refused
eig([1 2 3]);

%% eig([1 NaN; 1 1]) is refused
eig([1 NaN; 1 1]);

%% eig(1, 'bad') is refused
eig(1, 'bad');

%% eig(eye(2), eye(3)) is refused
eig(eye(2), eye(3));

%% schur
[u, s] = schur([1 2; 3 4]);
a = schur([0 1; -2 1]);
[b, c] = schur([0 1; -2 1], 'complex');
[d, e] = schur([4 2; 3 -1], 'a');

%% hess
[p, h] = hess([1 2 3; 5 4 6; 9 8 7]);
a = hess([1 2; 3 4]);

%% balance
x = [1 100 0; 0.01 1 0; 3 1000 2];
a = balance(x);
[d, b] = balance(x);
[s, p, c] = balance(x);
e = balance(x, 'noperm');

%% expm
a = expm([1 2; 3 4]);
b = expm(zeros(2));
c = expm(1);
d = expm([0 1i; 1i 0]);
e = expm([]);
expm(eye(2))

%% logm
a = logm([4 1; 2 3]);
b = logm(eye(2));
c = logm(-1);
d = logm([1 2; 3 4]);

%% sqrtm
a = sqrtm([4 1; 2 3]);
b = sqrtm([1 2; 3 4]);
c = sqrtm(-4);
d = sqrtm(zeros(2));
e = sqrtm(single([2 1; 1 2]));
sqrtm(4 * eye(2))

%% kron
a = kron([1 2], [1; 10]);
b = kron(eye(2), [1 2; 3 4]);
c = kron(1:2, 1:2, [1; 1i]);
d = kron([], 1);
e = kron(single(2), [true false]);
f = kron(int8(2), [1 2]);
kron(eye(2), eye(2))

%% eig without balancing
%! absolute 1e-13: some elements are zero but for rounding
A = [3 -2 -0.9 0; -2 4 1 0; 0 0 -1 0; -0.5 -0.5 0.1 1];
d = eig(A, 'nobalance'); [v, ~, w] = eig(A, 'nobalance'); v = abs(v); w = abs(w);
for B = {[1 -200 0; 0.03 1 1; 0 0 5], [1 200i; 0.03 2], single([1 -200; 0.03 1])}
  [x, e, y] = eig(B{1}, 'nobalance');
  disp([norm(B{1} * x - x * e), norm(y' * B{1} - e * y')] < 1e-3), disp(class(e))
end
clear x e y

%% sqrtm of singular matrices
a = sqrtm(2 * ones(2)); b = isnan(sqrtm([0 1; 0 0])); c = isnan(sqrtm([0 0 1; 0 1 0; 0 0 0])); d = sqrtm([1 1; 0 0]);

%% options of chol, norm and null
a = chol([2 1; 1 4], 'lower', 'upper'); b = norm([1 2; 3 4], 2, 3); c = isbanded([], 0, 0);
try, chol([2 1; 1 4], 'vector'); catch e1, end
try, norm([1 2; 3 4], 'fro', 1); catch e2, end
try, null([1 1], 'r'); catch e3, end

%% refused: opposite options of eig
a = eig([2 1; 1 2], "matrix", "vector");

%% qz and its reordering
A = [1 2 0; -3 4 1; 2 0 -5]; B = [5 6 1; 7 9 0; 1 1 3]; small = @(x) norm(x, 1) < 1e-12;
[aa, bb, q, z] = qz(A, B, 'real'); a = [small(q * A * z - aa), small(q * B * z - bb), istriu(bb)];
[aa, bb, q, z] = ordqz(aa, bb, q, z, 'rhp'); b = [small(q * A * z - aa); real(ordeig(aa, bb)) > 0];
[aa, bb, q, z, v, w] = qz(A + 1i, B); d = diag(diag(aa) ./ diag(bb));
c = [istriu(aa), small((A + 1i) * v - B * v * d), small(w' * (A + 1i) - d * w' * B)];
[u, s] = schur(magic(4) + eye(4)); [u, s] = ordschur(u, s, diag(s) < 0); e = [s(1), small(u * s * u' - magic(4) - eye(4))];
[u, s] = schur([1 2; -2 1]); [u, s] = rsf2csf(u, s); f = [istriu(s), small(u * s * u' - [1 2; -2 1])];
[u, v, x, cs, sn] = gsvd([A; 1 1 1], B); g = [small(u * cs * x' - [A; 1 1 1]), small(v * sn * x' - B)];
clear aa bb q z v w d u s x cs sn

%% polyeig, condeig, qzhess and Krylov bases
%! tolerance 1e-11: the pencils are not well conditioned
[v, z] = polyeig([1 2; 3 4], [1 0; 0 2], [2 1; 1 3]); c = condeig([1 2; 3 4]); s = gsvd([1 2; 3 4; 5 7], [1 0; 1 1]);
[aa, bb, q, zz] = qzhess(magic(3), hilb(3)); [u, h, nu] = krylov(magic(4) + eye(4), [1; 2; 0; 1], 3);
[hv, beta] = housh([1; 2; 3], 2, 0); [y, hh] = mgorth([1; 2; 3], [1; 0; 0]);

%% updated factors
A = [4 1 2; 1 5 0; 2 0 6]; [Q, R] = qr(A); C = chol(A); [L, U, P] = lu(A); x = [1; 2; 3];
[q, r] = qrupdate(Q, R, x, x); a = q * r; [q, r] = qrinsert(Q, R, 2, x', 'row'); b = q * r;
[q, r] = qrdelete(Q, R, 1); c = q * r; [q, r] = qrshift(Q, R, 3, 1); d = q * r; clear q r
e = cholinsert(C, 2, [1; 9; 0; 1]); f = choldelete(C, 2); g = cholshift(C, 1, 3);
[~, failed] = cholinsert(C, 1, [-1; 0; 0; 0]);

%% products of tensors, and generalized least squares
A = reshape(1:12, 2, 3, 2); a = tensorprod(A, [1 2; 3 4], [1 3], [2 1]); b = tensorprod([1 2], [3; 4]);
c = blkmm(A, permute(A, [2 1 3])); K = commutation_matrix(2, 3); D = duplication_matrix(3);
[beta, ~, r] = gls([1; 3; 2; 5], [1 1; 1 2; 1 3; 1 4], toeplitz([2 1 0 0]));

%% the variance from gls is one number
%! differs: Octave gives a row of other numbers, where its manual promises the estimate of s^2
O = toeplitz([2 1 0 0]); [~, v, r] = gls([1; 3; 2; 5], [1 1; 1 2; 1 3; 1 4], O);
%! expect
O = toeplitz([2 1 0 0]); [~, ~, r] = gls([1; 3; 2; 5], [1 1; 1 2; 1 3; 1 4], O); v = r' * (O \ r) / 2;

%% rsf2csf turns each pair of eigenvalues as Octave does
[u, t] = rsf2csf(eye(5), [1 4 2 3 1; -1 1 5 1 2; 0 0 3 7 1; 0 0 0 2 -1; 0 0 0 9 2]);
