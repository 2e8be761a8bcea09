S = sparse([1 0 0; 2 3 0; 0 0 -4]);
F = [1 2 0; 0 4 1; 5 0 6];

%% sparse
a = sparse(2, 3);
b = sparse([1 2 2], [1 3 3], [1 2 3]);
c = sparse(1:2, 1, 5, 3, 3);
d = sparse([1 1], [1 1], [1 2], 2, 2, 'unique');
e = sparse([1 1], [1 1], true);
f = sparse([], [], [], 2, 2);
g = sparse([0 1i]);
h = sparse([1 1], [1 1], [1 -1]);
k = sparse([true false]);
m = sparse([]);

%% display
S
S > 1
sparse(2, 2)

%% sparse(0, 1, 1) is refused
sparse(0, 1, 1);

%% sparse(3, 1, 1, 2, 2) is refused
sparse(3, 1, 1, 2, 2);

%% sparse([1 2], [1 2 3], 1) is refused
sparse([1 2], [1 2 3], 1);

%% sparse(int8(1)) is refused
sparse(int8(1));

%% sparse(-1, 1) is refused
sparse(-1, 1);

%% full and issparse
a = full(S);
b = [issparse(S), issparse(F)];
c = full(S > 1);
d = full('a');
e = full(1:3);
full(eye(2))

%% speye, spones, spalloc and nzmax
a = speye(2);
b = speye(2, 3);
c = speye([3 2]);
d = spones(S);
e = spalloc(2, 3, 4);
f = [nzmax(e), nzmax(S), nzmax(F)];

%% spfun and spconvert
a = spfun(@exp, S);
b = spfun('abs', F);
c = spconvert([1 1 5; 2 3 6; 4 4 0]);

%% spdiags
v = reshape(1:12, 4, 3);
a = spdiags(v, -1:1, 4, 4);
b = spdiags(v, [-1 0 2], 5, 4);
c = spdiags(v, [-1 0 2], 4, 5);
[d, e] = spdiags(b);
[f, g] = spdiags(c);
h = spdiags(F, 1);
k = spdiags([7; 8; 9], 0, S);
m = spdiags(sparse([1; 2]), 0, 2, 2);

%% sprand and sprandn
a = nnz(sprand(10, 8, 0.25));
b = sprandn(S) != 0;
c = size(sprandn(4, 5, 0.5));

%% seeded sprand
rand('state', 1);
a = sprand(4, 5, 0.3);

%% adding
a = S + 1;
b = S + F;
c = S - S';
d = S + eye(3);
e = -S;
f = S + sparse(1);
g = (S > 0) + (S > 1);

%% multiplying
a = S * 2;
b = S * F;
c = F * S;
d = S * S;
e = S .* F;
f = S .* S';
g = S * NaN;
h = S .* (F * Inf);
k = eye(3) * S;
m = F * sparse(2);
n = S * 1i;
p = (S != 0) * (S != 0);
q = S(1, :) * F(:, 1);

%% dividing
a = S / 2;
b = S ./ F;
c = 2 ./ S;
d = S ./ S;
e = S ./ 0;
f = 2 \ S;
g = F ./ S;

%% powers
a = S .^ 2;
b = S .^ 0;
c = 2 .^ S;
d = S ^ 3;
e = S ^ -1;
f = S .^ 0.5;
g = S ^ 0;
h = S .^ F;

%% comparing
a = S > 1;
b = S == 0;
c = S != S';
d = S <= F;
e = S & F;
f = S | S';
g = !S;
h = S >= S';
k = 1 < S;

%% transposing
a = (S * 1i)';
b = (S * 1i).';

%% S + [1 2 3] is refused
S + [1 2 3];

%% S * [1 2 3] is refused
S * [1 2 3];

%% S * single(2) is refused
S * single(2);

%% indexing
a = S(2, 1);
b = S(4);
c = S(:);
d = S(:, [3 1]);
e = S([2 2 1], :);
f = S(2:end, 1:2);
g = S(S > 1);
h = S([1 2; 5 9]);
k = F(S > 1);
m = S([], :);
n = S(3:-1:1, end);
p = S(:, :);
q = S(2, :)([1; 2]);
r = S(logical([1 0 1]), 3);

%% rows and columns in a loop
for k = [1 2 3 1 2 3 2], r = S(k, :); c = S(:, k); [~, j, v] = find(r); disp([j; v]); disp(find(c)); end
S(2, 3) = 9;
r = S(2, :);
a = find(sparse(1, 3));
b = find(sparse(3, 1));
d = find(sparse(1, [40 90], 1, 1, 99), 1);

%% S(10) is refused
S(10);

%% S(4, 1) is refused
S(4, 1);

%% S(:, :, 1) is refused
S(:, :, 1);

%% assigning elements
a = S;
a(1, 3) = 7;
a(2, 1) = 0;
a(5) = 1i;
b = S;
b(5, 4) = 1;
c = sparse(1, 0);
c(3) = 2;
d = S;
d(1, 1) += 1;

%% assigning blocks
a = S;
a(:, 2) = [7; 0; 9];
b = S;
b(1:2, 2:3) = 5;
c = S;
c(2, :) = 0;
d = S;
d([1 1], [1 2]) = [1 2; 0 4];
e = S;
e(4, :) = S(1, :);
f = S;
f(S > 1) = 8;
g = S;
g([1 9 1]) = [5 6 7];
h = S;
h(:) = F;
k = sparse(0, 0);
k(:, 1) = [1; 2];
m = S;
m(:, 1) = [1 2 3];

%% assigning into a full matrix
F(1, :) = S(2, :);
F(9) = S(1);

%% assigning complex numbers into a logical matrix
a = sparse([true false]); a(2) = 1i;
b = sparse([true false true]); b(1:2) = sparse([2 1i]);

%% assigning into a logical matrix
a = S > 1;
a(1) = true;
b = S > 1;
b(1) = 5;

%% S(1:2, 1) = [1 2 3] is refused
S(1:2, 1) = [1 2 3];

%% S(20) = 1 is refused
S(20) = 1;

%% deleting
a = S;
a(:, 2) = [];
b = S;
b([1 3], :) = [];
c = S(2, :);
c(1) = [];
d = S;
d(:, :) = [];

%% S(1, 1) = [] is refused
S(1, 1) = [];

%% joining
a = [S, F];
b = [S; 1:3];
c = [S > 0, S > 1];
d = [S, []];
e = [zeros(1, 0); S];
f = [sparse(1), 2; 3, 4];
g = horzcat(S, S);

%% [S, [1 2]] is refused
[S, [1 2]];

%% solving
a = S \ F;
b = S \ S';
c = F \ S;
d = F / S;
e = S(:, 1:2) \ [1; 2; 3];
f = speye(3) \ S;

%% solving large systems
n = 600;
e = ones(n, 1);
T = spdiags([-e 4*e -e], -1:1, n, n);
G = T + sparse(1:n, n:-1:1, 0.5);
a = sum(T \ e);
b = sum(G \ e);
c = sum([G; T] \ [e; e]);
d = sum([G, T] \ e);
f = sum(tril(G) \ sparse(e));
clear e T G;

%% sums and means
a = sum(S);
b = sum(S, 2);
c = mean(S);
d = sumsq(S, 2);
e = sum(S > 0);
f = cumsum(S);
g = prod(S);
h = sum(sum(S));
k = sum(sparse(0, 0));
m = diff(S);
n = diff(S, 1, 2);
p = trace(S);

%% any and all
a = any(S);
b = all(S, 2);
c = any(S(1, :));
d = all(sparse(F + 1));

%% max and min
[a, i] = max(S);
[b, j] = min(S, [], 2);
c = max(S, 1);
d = min(S, S');
e = max(S, F);
f = max(S(:));
g = max(S > 0);

%% find, nnz and nonzeros
a = find(S);
[i, j, v] = find(S);
b = find(S, 2, 'last');
c = nnz(S);
d = nonzeros(S);
e = find(S(2, :));
f = find(sparse(2, 2));
g = nnz(sparse(2, 2));
h = nonzeros(sparse(2, 2));

%% dot, kron and bsxfun
a = dot(S, F);
b = dot(F, S, 2);
c = kron(S, [1 2]);
d = bsxfun(@times, S, 1:3);
e = dot(S, S);
f = bsxfun(@minus, F, sum(S));
g = bsxfun(@times, S, S);

%% bsxfun with a sparse matrix and a number
a = bsxfun(@times, S, 2);
b = bsxfun(@times, S, F);

%% linear algebra
a = inv(S);
b = det(S);
c = [norm(S, 1), norm(S, Inf), norm(S, 'fro')];
d = chol(S * S');
e = eig(S);

%% a million rows stay sparse
n = 1e6;
A = speye(n);
A(2, 1) = 3;
A(:, 5) = 0;
A(7, :) = [];
B = [A; A(1, :)];
C = (B' * B + B) .* B;
r = full([nnz(C > 1), sum(sum(C)), max(max(C)), nnz(C(C > 2)), numel(find(C)), norm(C, 1)]);
clear A B C;

%% eigs
A = spdiags([-1 2 -1] .* ones(20, 1), -1:1, 20, 20);
a = eigs(A, 3);
b = eigs(A, 3, 'sm');
c = eigs(A, 3, 'la');
d = eigs(A, 3, 'sa');
e = eigs(A, 3, 1.1);
f = eigs(A, 4, 'be');
[v, g, flag] = eigs(A, 2);
v = abs(v);

%% eigs of a small matrix
A = [4 1 0 0; 1 3 1 0; 0 1 2 1; 0 0 1 -7];
a = eigs(A, 2);
b = eigs(A, 2, 'sm');
c = eigs(A, 2, 'la');
d = eigs(A, 2, 'sa');
[v, e] = eigs(A, 2);
f = eigs(A);
g = eigs(A, 2, 2.1);

%% eigs of a large matrix
A = spdiags([ones(600, 1), 1.02 .^ (1:600)', ones(600, 1)], -1:1, 600, 600);
a = eigs(A, 3);
b = eigs(A, 2, 100);
c = eigs(@(x) A * x, 600, 2, 'lm', struct('issym', true));
d = eigs(triu(A), 2);
clear A;

%% svds
A = spdiags([(1:20)', ones(20, 1)], 0:1, 20, 20);
a = svds(A, 3);

%% pcg
%! absolute 1e-12: residuals that have converged
A = spdiags([-1 4 -1] .* ones(10, 1), -1:1, 10, 10);
b = (1:10)';
[x, flag, r, k, v] = pcg(A, b, 1e-3);
[y, f, s, m] = pcg(@(x) A * x, b, 1e-10, 3);
[z, g, t, n] = pcg(A, b, 1e-4, 20, tril(A), triu(A), b);
[w, h] = pcg(-A, b);

%% pcg reports
A = spdiags([-1 4 -1] .* ones(10, 1), -1:1, 10, 10);
x = pcg(A, (1:10)', 1e-3);
y = pcg(A, (1:10)', 1e-9, 2);
z = pcg(-A, (1:10)');

%% sparse qr solves, and gives a sparse R
%! absolute 1e-14: an element of Q is zero but for rounding
A = sparse([1 2; 3 4; 5 7]);
x = qr(A, [1; 2; 3]); r = qr(A, 0); [q, r2, p] = qr(A); [c, r3] = qr(A, [1; 2; 3]);

%% sparse chol and lu with permutations
[r, failed, q] = chol(sparse([2 1; 1 1])); [~, ~, v] = chol(sparse([2 1; 1 1]), 'vector');
A = sparse([1 2; 3 4]); [l, u, p] = lu(A, 0.5);
[L, U, P, Q] = lu(A); same = norm(P * A * Q - L * U, 1) < 1e-14; clear L U P Q

%% a sparse qr keeps the columns in order
%! differs: the order that reduces fill is the choice of the libraries that Octave was built with
A = speye(5) * 9; A(1, 2:5) = 1; A(2:5, 1) = 1;
[~, ~, q] = qr(A, 'vector');
%! expect
A = speye(5) * 9; A(1, 2:5) = 1; A(2:5, 1) = 1;
q = 1:5;

%% the permutations of chol and lu keep the factors sparse
A = speye(40) * 50; A(1, 2:end) = 1i; A(2:end, 1) = -1i; small = @(x) norm(x, 1) < 1e-10;
[R, p, Q] = chol(A); a = [small(R' * R - Q' * A * Q), nnz(R), issparse(Q)];
[R, p, q] = chol(A, 'lower', 'vector'); b = [small(R * R' - A(q, q)), nnz(R), size(q)];
A(3, 7) = 90; [L, U, P, Q] = lu(A); c = [small(L * U - P * A * Q), nnz(U) < 200];
[L, U, p, q] = lu(A, 'vector'); d = [small(L * U - A(p, q)), size(q)];
[L, U, P, Q, R] = lu(A); e = small(L * U - P * (R \ A) * Q);
clear L U P Q R p q

%% large sparse matrices are factored without becoming full
n = 50000; A = gallery('tridiag', n, -1, 4, -1); A(n, 1) = A(1, n) = 1; small = @(x) norm(x, 1) < 1e-10;
R = chol(A); a = [small(R' * R - A), istriu(R)];
[R, p, Q] = chol(A, 'lower'); b = [small(R * R' - Q' * A * Q), p];
[~, failed] = chol(A - 3 * speye(n)); c = failed > 0;
A(2, 1) = 9; [L, U, P, Q] = lu(A); d = small(L * U - P * A * Q);
[L, U, P] = lu(A); e = [small(L * U - P * A), istril(L)]; [L, U] = lu(A); f = small(L * U - A);
clear A L U P Q R failed

%% the structure of a sparse matrix
A = sparse([1 1 0 1; 0 0 1 1; 0 0 0 1; 0 0 0 1]); S = sparse([1 1 1 0; 1 1 0 0; 1 0 1 1; 0 0 1 1]);
[p, q, r, s, cc, rr] = dmperm(A); m = dmperm(A(:, 2:end)); k = sprank(A); [t, post] = etree(S); u = etree(A, 'col');
[count, h, parent, order, R] = symbfact(S); c = colperm(A); G = spaugment(A(:, 1:2), 2);
[n, mu, v] = spstats(sparse([1 4 2; 3 7 1; 0 2 0])); [x, y] = gplot(A, [1 2; 3 4; 5 6; 7 9]);
B = sprandsym(30, 0.1); B = [issymmetric(B), nnz(B)];

%% the solvers with short recurrences
%! tolerance 1e-10: the recurrences are arranged otherwise
A = toeplitz([4 2 0 0 0], [4 1 0 0 1]); b = (1:5)';
for name = {'bicg', 'cgs', 'qmr', 'tfqmr', 'pcr'}
  found = cell(1, 5); [found{:}] = feval(name{1}, merge(name{1}(1) == 'p', A + A', A), b, 1e-9, 2);
  made.(name{1}) = found;
end

%% a singular preconditioner stops the iterative solvers
A = toeplitz([2 1 0]); M = [1 0 0; 0 1 0; 0 0 0];
[a, fa, ra, ia] = pcg(A, ones(3, 1), [], [], M); [b, fb, rb, ib] = bicgstab(A, ones(3, 1), [], [], M);
[c, fc, rc, ic] = gmres(A, ones(3, 1), [], [], [], M); x = pcg(A, ones(3, 1), [], [], M);

%% pcg notices a matrix that is not Hermitian, and keeps singles
[~, flag] = pcg(diag(1:10) + 1e-4i, ones(10, 1)); [x, ~] = pcg(single(2), 1);

%% the options of ichol and ilu
A = sparse([4 1 0; 2 3 1; 0 1 5]);
a = ichol(A, struct('type', 'nofill', 'droptol', 0.1, 'diagcomp', 0.5)); b = ichol(A, struct('shape', 'upper'));
try, ilu(A, struct('type', 'foo')); catch e, end

%% eigs checks its options, and scales vectors by B
A = sparse(diag(1:20));
try, eigs(A, 2, 'lm', struct('p', 1)); catch e1, end
try, eigs(A, 2, 'lr'); catch e2, end
try, eigs(A, 2, 'lm', struct('v0', [1; 2])); catch e3, end
try, svds(A, 2, 'S'); catch e4, end
B = toeplitz(sparse([2 1 zeros(1, 8)])); [v, ~] = eigs(sparse(triu(ones(10)) + diag(1:10)), B, 2);
lengths = round(1e6 * diag(v' * B * v)); clear v

%% eigs solves a small matrix whole, whatever its limit of iterations
%! differs: what ARPACK has found when it is stopped depends on its rounding
d = eigs(sparse(diag(1:200)), 3, 'lm', struct('maxit', 1, 'v0', ones(200, 1)));
%! expect
d = [200; 199; 198];

%% the eigenvectors of eigs have the signs that eig gives
%! differs: Octave's signs depend on its starting vector, which is random unless it is given
A = toeplitz([4 1 zeros(1, 28)]) + diag(1:30);
[v, ~] = eigs(A, 1, 'lm', struct('v0', ones(30, 1))); [w, ~] = eigs(A, 1, 'lm', struct('v0', -ones(30, 1)));
same = v' * w > 0; clear A v w
%! expect
same = true;

%% the inverse of a singular sparse triangle keeps its pattern
a = inv(sparse([1 2; 0 0])); [b, r] = inv(sparse([1 0; 3 0])); c = inv(sparse(diag([1 0 1])));

%% assembly by small blocks
K = spalloc(6, 6, 30); ke = [1 -1; -1 2];
for e = 1:5, d = [e, e + 1]; K(d, d) = K(d, d) + ke; if e == 2, early = K; end; end
K([1 1], [2 3]) = [4 5; 6 7]; K(6, 6) = 0; K(2, [1 2]) = -0; K(3, 3) = K(3, 3) + 1;
twin = K; twin(1, 1) = 9; K(4, 1) = NaN; part = K([3 1], 1:2); block = K([4 1], [1; 3]); one = K(4, 1);
K(7, [1 2]) = [1 2]; K(1, 1) = 2i; c = {K([1 2], [1 2])}; L = sparse(logical(eye(3))); L([1 2], 3) = [2; 0];
y = early * (1:6)';

%% qr of a sparse matrix gives only R
r = qr(sparse([2 0 1; 1 3 0; 0 1 4]));
a = full(r' * r);
b = istriu(r) && issparse(r);
clear r

%% eigs with a permuted Cholesky factor
%! tolerance 1e-11: Octave iterates
B = diag(1:20) + diag(ones(1, 19), 1) / 4 + diag(ones(1, 19), -1) / 4;
order = [3:20, 1, 2];
options = struct("cholB", true, "permB", order);
a = sort(eigs(diag(20:-1:1), chol(B(order, order)), 2, "lm", options));

%% svds with options
%! tolerance 1e-9: Octave iterates
a = svds(sparse(diag(1:30)), 2, "L", struct("tol", 1e-12));

%% eigs ranks conjugates alike by their imaginary parts
%! tolerance 1e-9: Octave iterates
A = kron(diag(1:8), [1 1; -1 1]);
a = abs(imag(eigs(A, 2, "li")));

%% ilu and ichol without fill
A = sparse([4 1 1 0; 1 3 0 1; 1 0 5 2; 0 1 2 6]);
[L, U] = ilu(A); both = ilu(A); C = ichol(A);

%% gmres
%! tolerance 1e-9: the residuals are small differences
A = [4 1 0; 1 3 1; 0 2 5]; b = [1; 2; 3];
[x, flag, ~, steps] = gmres(A, b, [], 1e-10);
[y, code, relative, place, history] = gmres(A, b, 2, 1e-3, 5, diag([4 3 5]));
z = gmres(A, b, 2, 1e-12, 2);
v = gmres(@(x) A * x, b, [], 0.05);
w = gmres(A, b, 2, 0.01, 9);
u = gmres(A, b, [], 1e-9, 2);
[s, stuck, left, last] = gmres(A, b, 1, 1e-9, 4, [], [], [1; 1; 1]);

%% bicgstab
%! tolerance 1e-9: the residuals are small differences
A = [4 1 0; 1 3 1; 0 2 5]; b = [1; 2; 3];
[x, flag, relative, steps, history] = bicgstab(A, b, 0.01);
[y, code, left, last] = bicgstab(A, b, 1e-9, 1, diag([4 3 5]));
z = bicgstab(@(x) A * x, b, 0.03);
w = bicgstab(A, b, 1e-9, 1);

%% gmres stagnates, counts its steps and keeps single
%! tolerance 1e-9: the residuals are small differences
A = [4 1 0; 1 3 1; 0 2 5]; b = [1; 2; 3];
[~, stuck] = gmres(circshift(eye(5), 1), eye(5, 1), 2, 1e-6, 5);
[~, flag, ~, steps] = gmres(A, b, 7, 1e-8, 1);
[x, ~] = gmres(single(A), b); [y, ~] = bicgstab(single(A), b);
classes = {class(x), class(y)}; clear x y

%% orderings are permutations that avoid fill
A = speye(6) * 9; A(1, :) = 1; A(:, 1) = 1; A(1, 1) = 9;
are_orders = cellfun(@(f) isequal(sort(f(A)), 1:6), {@amd, @symamd, @colamd, @symrcm});
fills = cellfun(@(f) nnz(chol(A(f(A), f(A)))), {@amd, @symamd, @symrcm});

%% lu with scaled rows
A = sparse([4 1 0 1; 1 4 0 0; 0 0 2 0; 1 0 0 3]);
[L, U, P, Q, R] = lu(A);
is_close = norm(L * U - P * (R \ A) * Q, 1) < 1e-14;
clear L U P Q

%% isequaln compares a sparse matrix with integers
%! differs: Octave raises
same = isequaln(sparse([1 2]), uint8([1 2]));
%! expect
same = isequal(sparse([1 2]), uint8([1 2]));

%% an ordering is one of several that serve equally
%! differs: which of them comes out is an accident of the library that Octave was built with
p = symrcm(sparse([1 1 1 1; 1 1 0 0; 1 0 1 0; 1 0 0 1] + kron(eye(2), [0 1; 1 0])));
is_order = isequal(sort(p), 1:4); is_same = isequal(amd(gallery('poisson', 3)), [3 9 1 7 4 2 6 8 5]); clear p
%! expect
is_order = true; is_same = false;

%% incomplete factors that drop by size, or keep the sums
S = gallery('poisson', 4) + diag(sparse(1:16) / 3); A = S + 0.7 * triu(S, 1) + sparse([2 15], [11 3], [2 -3], 16, 16);
for droptol = [0 0.004 0.02 0.1]
  for milu = {'off', 'row', 'col'}
    [L, U] = ilu(A, struct('type', 'crout', 'droptol', droptol, 'milu', milu{1})); printf('%d %d %.8f\n', nnz(L), nnz(U), sum(diag(U)));
  end
  for michol = {'off', 'on'}
    L = ichol(S, struct('type', 'ict', 'droptol', droptol, 'michol', michol{1})); printf('%d %.8f\n', nnz(L), sum(L(:)));
  end
end
a = ichol(S, struct('michol', 'on')); b = ilu(A, struct('milu', 'row')); c = ilu(A, struct('milu', 'col'));
