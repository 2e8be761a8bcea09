% Constants, constructors and special matrices.

%% pi
r1 = -pi;
r2 = pi(2);
r3 = pi(1, 2, "single");
r4 = pi([2 0]);

%% e
r1 = -e;
r2 = e(2);
r3 = e(1, 2, "single");
r4 = e([2 0]);

%% Inf
r1 = -Inf;
r2 = Inf(2);
r3 = Inf(1, 2, "single");
r4 = Inf([2 0]);

%% inf
r1 = -inf;
r2 = inf(2);
r3 = inf(1, 2, "single");
r4 = inf([2 0]);

%% NaN
r1 = -NaN;
r2 = NaN(2);
r3 = NaN(1, 2, "single");
r4 = NaN([2 0]);

%% nan
r1 = -nan;
r2 = nan(2);
r3 = nan(1, 2, "single");
r4 = nan([2 0]);

%% NA
r1 = -NA;
r2 = NA(2);
r3 = NA(1, 2, "single");
r4 = NA([2 0]);

%% realmax
r1 = -realmax;
r2 = realmax(2);
r3 = realmax(1, 2, "single");
r4 = realmax([2 0]);

%% realmin
r1 = -realmin;
r2 = realmin(2);
r3 = realmin(1, 2, "single");
r4 = realmin([2 0]);

%% i
r1 = i;
r2 = -i;
r3 = i(2);
r4 = i(1, 2, "single");
r5 = i([2 0]);

%% j
r1 = j;
r2 = -j;
r3 = j(2);
r4 = j(1, 2, "single");
r5 = j([2 0]);

%% I
r1 = I;
r2 = -I;
r3 = I(2);
r4 = I(1, 2, "single");
r5 = I([2 0]);

%% J
r1 = J;
r2 = -J;
r3 = J(2);
r4 = J(1, 2, "single");
r5 = J([2 0]);

%% constants of other classes
r1 = Inf(1, 2, "like", single(1));
r2 = isna([NA NaN 1]);
r3 = isna(single(NA));
r4 = isna(double(NA("single")));
r5 = isna(NA + 1);

%% refused: pi("int8")
r1 = pi("int8");

%% eps
r1 = 2 * eps;
r2 = eps("single");
r3 = eps(2, 1);
r4 = eps(1000);
r5 = eps(0);
r6 = eps(realmax);
r7 = eps([-1 Inf NaN 0.5]);
r8 = eps(single([1 100]));

%% refused: eps(int8(1))
r1 = eps(int8(1));

%% refused: eps(true)
r1 = eps(true);

%% flintmax
r1 = -flintmax;
r2 = flintmax("single");
r3 = flintmax(single(1));

%% refused: flintmax("int8")
r1 = flintmax("int8");

%% refused: flintmax(int8(1))
%! any message
r1 = flintmax(int8(1));

%% intmax
r1 = intmax;
r2 = intmax("uint8");
r3 = intmax("int64");
r4 = intmax(int16(3));

%% refused: intmax("double")
r1 = intmax("double");

%% refused: intmax(1)
r1 = intmax(1);

%% intmin
r1 = intmin;
r2 = intmin("uint8");
r3 = intmin("int64");
r4 = intmin(int16(3));

%% refused: intmin("double")
r1 = intmin("double");

%% refused: intmin(1)
r1 = intmin(1);

%% zeros
r1 = zeros;
r2 = zeros(2);
r3 = zeros(2, 3);
r4 = zeros([2 1 2]);
r5 = zeros(2, 3, 1, 1);
r6 = zeros(-1, 2);
r7 = zeros(1, 2, "int8");
r8 = zeros(2, "single");
r9 = zeros(1, 2, "like", true);
r10 = zeros(2, "like", 1i);
r11 = zeros(2, "like", sparse(1));
r12 = zeros(int8(2), true);
r13 = zeros([]);
r14 = zeros(2, []);
r15 = zeros(1, "logical");

%% refused: zeros(1.5)
r1 = zeros(1.5);

%% refused: zeros(2, 1.5)
%! any message
r1 = zeros(2, 1.5);

%% refused: zeros(NaN)
%! any message
r1 = zeros(NaN);

%% refused: zeros(2, "text")
%! any message
r1 = zeros(2, "text");

%% refused: zeros(1e6)
r1 = zeros(1e6);

%% refused: zeros(1e10, 1e10)
r1 = zeros(1e10, 1e10);

%% refused: zeros({1})
%! any message
r1 = zeros({1});

%% ones
r1 = ones;
r2 = ones(2);
r3 = ones(2, 3);
r4 = ones([2 1 2]);
r5 = ones(2, 3, 1, 1);
r6 = ones(-1, 2);
r7 = ones(1, 2, "int8");
r8 = ones(2, "single");
r9 = ones(1, 2, "like", true);
r10 = ones(2, "like", 1i);
r11 = ones(2, "like", sparse(1));
r12 = ones(int8(2), true);
r13 = ones([]);
r14 = ones(2, []);
r15 = ones(1, "logical");

%% refused: ones(1.5)
r1 = ones(1.5);

%% refused: ones(2, 1.5)
%! any message
r1 = ones(2, 1.5);

%% refused: ones(NaN)
%! any message
r1 = ones(NaN);

%% refused: ones(2, "text")
%! any message
r1 = ones(2, "text");

%% refused: ones(1e6)
r1 = ones(1e6);

%% refused: ones(1e10, 1e10)
r1 = ones(1e10, 1e10);

%% refused: ones({1})
%! any message
r1 = ones({1});

%% true
r1 = true;
r2 = true(2);
r3 = true(1, 3);
r4 = true([2 0]);
r5 = true(2, "like", true);

%% refused: true(2, "like", 1)
r1 = true(2, "like", 1);

%% false
r1 = false;
r2 = false(2);
r3 = false(1, 3);
r4 = false([2 0]);
r5 = false(2, "like", true);

%% refused: false(2, "like", 1)
r1 = false(2, "like", 1);

%% eye
r1 = eye;
r2 = eye(3);
r3 = eye(2, 3);
r4 = eye(4, 2);
r5 = eye([2 1]);
r6 = eye(0);
r7 = eye(0, 2);
r8 = eye(-1);
r9 = eye(2, "int8");
r10 = eye(2, "logical");
r11 = eye(2, "single");
r12 = evalc("disp(eye(2))");

%% refused: eye([1 2 3])
r1 = eye([1 2 3]);

%% refused: eye(1, 2, 3)
%! any message
r1 = eye(1, 2, 3);

%% diag
r1 = diag([1 2]);
r2 = diag([1; 2], 1);
r3 = diag([1 2], -2);
r4 = diag(magic(3));
r5 = diag([1 2 3; 4 5 6], 1);
r6 = diag(magic(3), 5);
r7 = diag([]);
r8 = diag(zeros(1, 0), 2);
r9 = diag(ones(3, 0));
r10 = diag(5);
r11 = diag([1 2], 3, 2);
r12 = diag(int8([1 2]));
r13 = diag([true true]);
r14 = diag("ab");
r15 = diag({1, 2});
r16 = diag([1i 2]);
r17 = diag(diag([1 2]));
r18 = diag(sparse([1 2]), 1);
r19 = diag(sparse([1 2; 3 4]));
r20 = evalc("disp(diag([1 2]))");
r21 = diag(1:3, 2, 2);

%% refused: diag(ones(2, 2, 2))
r1 = diag(ones(2, 2, 2));

%% refused: diag(ones(2), 2, 2)
r1 = diag(ones(2), 2, 2);

%% linspace
r1 = linspace(0, 1, 5);
r2 = linspace(1, 2);
r3 = linspace(0, 1, 1);
r4 = linspace(0, 1, 0);
r5 = linspace(0, 1, 2);
r6 = linspace(0, 1, 3.7);
r7 = linspace([1; 2], 5, 3);
r8 = linspace([1 2], [3 5], 4);
r9 = linspace(single(0), 1, 3);
r10 = linspace(0, 1+2i, 3);
r11 = linspace(Inf, Inf, 3);
r12 = linspace(-Inf, Inf, 4);
r13 = linspace(-Inf, Inf, 5);
r14 = linspace(0, Inf, 4);
r15 = linspace(Inf, 0, 3);
r16 = typecast(linspace(-1.1, 2.3, 15), "uint64");
r17 = typecast(linspace(0.1, 7, 12), "uint64");
r18 = typecast(linspace(0.1, 0.7, 7), "uint64");
r19 = typecast(linspace(1.3, 9.1, 11), "uint64");
r20 = typecast(linspace([0.1; 0.3], 7.7, 11)(:), "uint64");
r21 = linspace(0, 1, []);
r22 = linspace(0, 1, NaN);

%% refused: linspace(0, 1, [1 2])
r1 = linspace(0, 1, [1 2]);

%% refused: linspace(ones(2), 1)
r1 = linspace(ones(2), 1);

%% refused: linspace([1 2], [1 2 3])
r1 = linspace([1 2], [1 2 3]);

%% logspace
r1 = logspace(0, 2, 3);
r2 = logspace(0, 1);
r3 = logspace(0, pi, 3);
r4 = logspace(1, 2, 1);

%% refused: logspace([1 2], 3)
r1 = logspace([1 2], 3);

%% repmat
r1 = repmat([1 2; 3 4], 2);
r2 = repmat([1 2], 2, 3);
r3 = repmat([1; 2], [1 2 2]);
r4 = repmat(5, 1, 2, 2);
r5 = repmat(reshape(1:12, 2, 3, 2), 2, 1);
r6 = repmat("ab", 2, 2);
r7 = repmat({1, "a"}, 2, 1);
r8 = repmat(struct("a", 1), 1, 2);
r9 = repmat(true, 1, 2);
r10 = repmat(int8(1), 0, 2);
r11 = repmat(1, -1, 2);
r12 = repmat([], 2, 2);
r13 = repmat(1, 1, 1);
r14 = repmat(sparse([1 0]), 2, 2);
r15 = repmat(1, [2; 3]);
r16 = repmat(1, 2, [3 2]);
r17 = repmat(1, [2 3], 2);
r18 = repmat(1, [], 2);
r19 = repmat(1, []);
r20 = repmat("", 2, 1);
r21 = repmat("-", 1, 2.5);

%% refused: repmat([1 2], 1, 2.5)
r1 = repmat([1 2], 1, 2.5);

%% refused: repmat(1)
%! any message
r1 = repmat(1);

%% repelem
r1 = repelem([1 2 3], 2);
r2 = repelem([1; 2], [2 1]);
r3 = repelem(5, 3);
r4 = repelem([1 2; 3 4], 1, 2);
r5 = repelem([1 2; 3 4], [2 0], 1, 2);
r6 = repelem("ab", 2);
r7 = repelem({1, 2}, 2);
r8 = repelems([5 6 7], [1 3; 2 1]);

%% refused: repelem([1 2; 3 4], 2)
%! any message
r1 = repelem([1 2; 3 4], 2);

%% refused: repelem(1:3, [1 2])
%! any message
r1 = repelem(1:3, [1 2]);

%% meshgrid
[r1, r2] = meshgrid(1:3, [4 5]);
[r3, r4] = meshgrid([1; 2]);
[r5, r6, r7] = meshgrid(1:2, 1:3, 4:5);
[r8, r9, r10] = meshgrid(1:2);
r11 = meshgrid(1:2, 1:3, 1:2);
[r12, r13] = meshgrid(int8(1:2), single(3));
[r14, r15] = meshgrid(1:0, 1:2);
[r16, r17, r18] = meshgrid(1:2, 1:3);

%% refused: meshgrid(ones(2), 1)
%! any message
r1 = meshgrid(ones(2), 1);

%% ndgrid
[r1, r2] = ndgrid(1:3, [4 5]);
[r3, r4, r5] = ndgrid(1:2);
r6 = ndgrid(1:3);
r7 = ndgrid(1:2, 1:3);

%% refused: ndgrid(1, 2)
[r1, r2, r3] = ndgrid(1, 2);

%% refused: ndgrid(ones(2), 1)
r1 = ndgrid(ones(2), 1);

%% magic
r1 = magic(0);
r2 = magic(1);
r3 = magic(2);
r4 = magic(3);
r5 = magic(4);
r6 = magic(5);
r7 = magic(6);
r8 = magic(8);
r9 = magic(10);
r10 = magic(2.5);

%% refused: magic(-1)
r1 = magic(-1);

%% toeplitz
r1 = toeplitz(1:3);
r2 = toeplitz([1 2 1], [1 5 6 7]);
r3 = toeplitz([1+1i 2i]);
r4 = toeplitz(5);
r5 = toeplitz(int8([1 1]), [1 2 3]);
r6 = toeplitz([1 2], [3 4]);
r7 = toeplitz("aba", "abc");

%% refused: toeplitz(ones(2))
r1 = toeplitz(ones(2));

%% hankel
r1 = hankel(1:3);
r2 = hankel([1 2 1], [1 5 6 7]);
r3 = hankel([1+1i 2i]);
r4 = hankel(5);
r5 = hankel(int8([1 1]), [1 2 3]);
r6 = hankel([1 2], [3 4]);
r7 = hankel("aba", "abc");

%% refused: hankel(ones(2))
r1 = hankel(ones(2));

%% toeplitz of other values
r1 = toeplitz(sparse([2 -1 0]));
r2 = toeplitz({1, 2});

%% vander
r1 = vander([1 2 3]);
r2 = vander([2; 3], 4);
r3 = vander([1i 2]);
r4 = vander(single([1 2]));

%% refused: vander(ones(2))
r1 = vander(ones(2));

%% hilb and invhilb
r1 = hilb(3);
r2 = hilb(0);
r3 = invhilb(1);
r4 = invhilb(4);
r5 = invhilb(12);

%% refused: hilb([1 2])
r1 = hilb([1 2]);

%% pascal
r1 = pascal(4);
r2 = pascal(4, -1);
r3 = pascal(4, 1);
r4 = pascal(4, 2);
r5 = pascal(3, 2);
r6 = pascal(0);

%% refused: pascal(3, 3)
r1 = pascal(3, 3);

%% rosser and wilkinson
r1 = rosser();
r2 = wilkinson(4);
r3 = wilkinson(1);
r4 = wilkinson(0);

%% refused: wilkinson(-1)
r1 = wilkinson(-1);

%% hadamard
r1 = hadamard(1);
r2 = hadamard(8);
r3 = hadamard(12);
r4 = hadamard(20);
r5 = hadamard(24);

%% refused: hadamard(5)
r1 = hadamard(5);

%% blkdiag
r1 = blkdiag(1, [2 3; 4 5], [6 7]);
r2 = blkdiag([], 1);
r3 = blkdiag(zeros(0, 2), 1);
r4 = blkdiag(1i, 2);
r5 = blkdiag(single(1), 2);
r6 = blkdiag(int8(1), 2);
r7 = blkdiag(sparse(1), [2 3]);

%% refused: blkdiag("a")
r1 = blkdiag("a");

%% refused: blkdiag(true, 1)
r1 = blkdiag(true, 1);

%% linspace spaces the real and imaginary parts apart
a = linspace(Inf + 1i, Inf + 1i, 3); b = linspace(-Inf - 1i, Inf + 2i, 3); c = linspace(-1 - 2i, 1 + 2i, 5);

%% repmat with a matrix of counts, and constants like a sparse matrix
a = size(repmat(1, [2 3; 4 5], [6; 7])); b = size(repmat(1, [1 3; 1 3], [1 2; 3 4]));
c = Inf(2, 'like', speye(1)); d = NaN(1, 2, 'like', speye(1));

%% a class name after the size of true
a = true(1, 2, "logical");

%% refused: true of another class
a = true(1, 2, "int8");
