A = [4 -1 7; 2 9 0]; N = reshape(mod((1:24) * 7, 11), 2, 3, 4); Z = [1+2i 3; -1i 2-2i];

%% sum
r1 = sum(A);
r2 = sum(A, 2);
r3 = sum(A, 3);
r4 = sum(1:10);
r5 = sum((1:300)');
r6 = sum(N);
r7 = sum(N, 3);
r8 = sum(Z);
r9 = sum(A > 1);
r10 = sum(A(:) > 1);
r11 = sum(A > 1, 2);
r12 = sum(5);
r13 = sum(5, 2);
r14 = sum(ones(1, 1, 3));
r15 = sum([1 2], 1);
r16 = sum([1 2], 1.5);
r17 = sum([Inf -Inf]);

%% sum adds from first to last
printf('%.17g\n', sum(0.1 * ones(1, 100)), sum(0.1 * ones(1e5, 1)), sum(0.1 * ones(2, 999), 2), sum(single(0.1) * ones(1, 5000)));

%% sum and prod of other classes
r1 = sum(int8([127 10 -20]));
r2 = sum(int8([127 10 -20]), 'native');
r3 = sum('ab');
r4 = sum([true true], 'native');
r5 = sum(single([1 2]));
r6 = sum(single([1 2]), 'double');
r7 = sum([1e16 1 -1e16], 'extra');
r8 = sum(uint8([200 100; 100 3]), 2, 'native');
r9 = prod(int8([100 2 -1]));
r10 = prod(int8([100 2 -1]), 'native');
r11 = prod([true false], 'native');
r12 = prod('ab');
r13 = prod(single([2 3]), 'double');
r14 = sum(zeros(0, 2, 'int8'), 'native');

%% reductions of empties
r1 = sum([]);
r2 = sum([], 1);
r3 = sum([], 2);
r4 = sum([], 3);
r5 = sum(zeros(0, 3));
r6 = sum(zeros(3, 0));
r7 = sum(zeros(1, 0));
r8 = prod([]);
r9 = prod(zeros(0, 3));
r10 = sumsq([]);
r11 = cumsum([]);
r12 = cumprod(zeros(0, 3));
r13 = any([]);
r14 = all([]);
r15 = all(zeros(0, 3));
r16 = all([], 2);
r17 = any(zeros(1, 0));
r18 = nnz([]);

%% bad arguments to reductions
try, sum({1}); catch e1, end
try, sum(1, 0); catch e2, end
try, sum(1, 'foo'); catch e3, end
try, prod(1, -1); catch e4, end
try, cumsum(1, 0); catch e5, end
try, cumsum(1, 'foo'); catch e6, end
try, any(1, -1); catch e7, end
try, sum(); catch e8, end

%% prod, sumsq, cumsum and cumprod
r1 = prod(A);
r2 = prod(A, 2);
r3 = prod(1:5);
r4 = prod([2 3 4]);
r5 = prod(N, 3);
r6 = prod(Z);
r7 = sumsq(A);
r8 = sumsq(Z, 2);
r9 = sumsq(int8([100 2]));
r10 = cumsum(A);
r11 = cumsum(A, 2);
r12 = cumsum(N, 3);
r13 = cumsum(A, 4);
r14 = cumsum(A > 0);
r15 = cumsum(int8([127 10 -20]));
r16 = cumsum(int8([127 10 -20]), 'native');
r17 = cumprod(A, 2);
r18 = cumprod(Z);
r19 = cumprod(single([2 3]));

%% any, all and nnz
r1 = any(A > 5);
r2 = any(A > 8, 2);
r3 = all(A);
r4 = all(A, 2);
r5 = all(N, 3);
r6 = any([0 0 1]);
r7 = all([1 1 0]);
r8 = any(NaN);
r9 = all(NaN);
r10 = any([NaN 0; 0 1]);
r11 = any('a');
r12 = all([1i 2]);
r13 = any(int8([0 0]));
r14 = any(zeros(1, 1, 3));
r15 = all(true);
r16 = nnz(A);
r17 = nnz('ab');
r18 = nnz([NaN 0]);

%% max and min along a dimension
r1 = max(A);
r2 = min(A, [], 2);
[r3, s3] = max(A);
[r4, s4] = min(A, [], 2);
[r5, s5] = max([3 9 9 1]);
[r6, s6] = min([3; 1; 1]);
[r7, s7] = max(N, [], 3);
[r8, s8] = max(A, [], 3);
[r9, s9] = max(5);
[r10, s10] = max(int8([1 5 2]));
[r11, s11] = max([false true]);
r12 = max('ab');
[r13, s13] = max(Z);
[r14, s14] = min(Z, [], 2);
r15 = max([1i -1 1]);
r16 = max(single(A));
[r17, s17] = max(1:4);

%% max and min pass over NaN
[r1, s1] = max([NaN 1 3 NaN]);
[r2, s2] = min([NaN NaN]);
[r3, s3] = max([NaN NaN; -Inf NaN]);
r4 = max([NaN 2; 1 NaN]);
r5 = max(NaN, 1);
r6 = min([1 NaN], [NaN NaN]);
[r7, s7] = max([NaN 1i 2]);
r8 = max(1i, NaN);

%% max and min of two
r1 = max(A, 3);
r2 = min(3, A);
r3 = max([1 5], [2; 3]);
r4 = max(2, 3);
r5 = min(2, 3);
r6 = max(true, false);
r7 = max(int8(1), 2.7);
r8 = max(int8(1), int16(300));
r9 = min(single(1), [0 2]);
r10 = max(1i, -1);
r11 = min([2i 1], 1.5);
r12 = max([], 1);
r13 = max(N, [1; 20]);
r14 = max(true, 0.5);

%% max of empties and bad arguments
[r1, s1] = max([]);
r2 = max(zeros(0, 3));
[r3, s3] = max(zeros(0, 3), [], 2);
r4 = min(zeros(1, 0));
try, max(1, [], 0); catch e5, end
try, max({1}); catch e6, end
try, max({1}, 2); catch e7, end
try, max([1 2], [1 2 3]); catch e8, end

%% cummax and cummin
r1 = cummax([1 3 2 6 4]);
[r2, s2] = cummin([5 4 6 2 3 2]);
[r3, s3] = cummax(A, 2);
[r4, s4] = cummax([NaN NaN 1 NaN 2]);
[r5, s5] = cummin(N, 3);
r6 = cummax([true false]);
r7 = cummin(int8([3 1 2]));
[r8, s8] = cummax([1 2i -1]);
r9 = cummax([]);

%% diff
r1 = diff([1 4 9 16]);
r2 = diff(A);
r3 = diff(A, 1, 2);
r4 = diff([1 4 9 16], 2);
r5 = diff(N, 2, 3);
r6 = diff(A, [], 2);
r7 = diff(1);
r8 = diff([]);
r9 = diff([1 2], 2);
r10 = diff([1 2], 5, 2);
r11 = diff([1 2], 0);
r12 = diff(uint8([3 1]));
r13 = diff([true false]);
r14 = diff(Z);
try, diff('ac'); catch e15, end
try, diff([1 2], -1); catch e16, end
try, diff([1 2], 1, 3); catch e17, end

%% dot and cross
r1 = dot([1 2 3], [4; 5; 6]);
r2 = dot(A, A);
r3 = dot(A, A, 2);
r4 = dot(Z, Z + 1);
r5 = dot([1i 2], [1 2]);
r6 = dot(single([1 2]), [1 2]);
r7 = dot(int8([127 127]), int8([2 2]));
r8 = dot([], []);
r9 = dot(N, N, 3);
r10 = cross([1 0 0], [0 1 0]);
r11 = cross([1; 2; 3], [4; 5; 7]);
r12 = cross(A, A + 1);
r13 = cross(magic(3), eye(3), 2);
r14 = cross([1 0 0], [0; 1; 0]);
r15 = cross([1; 0; 0], [0 1 0]);
try, dot([1 2], [1 2 3]); catch e16, end
try, dot('a', 'b'); catch e17, end
try, cross([1 0], [0 1]); catch e18, end

%% trapz and cumtrapz
r1 = trapz([1 4 9]);
r2 = trapz([0 1 3], [1 4 9]);
r3 = trapz(A);
r4 = trapz(A, 2);
r5 = trapz(0.5, [1 2]);
r6 = trapz([1 2 4], A, 2);
r7 = trapz(A, A);
r8 = trapz([]);
r9 = trapz(1);
r10 = trapz(N, 3);
r11 = trapz(zeros(0, 3));
r12 = cumtrapz([1 4 9]);
r13 = cumtrapz([0; 1; 3], [1 4 9]);
r14 = cumtrapz(A, 2);
r15 = cumtrapz(1);
r16 = cumtrapz([]);
try, trapz([1 2], [1 2 3]); catch e17, end
try, trapz([1 2], [1 2], 3); catch e18, end

%% gradient
r1 = gradient([1 4 9 20]);
r2 = gradient([1; 4; 9], 2);
r3 = gradient([1 4 9 20], [0 1 3 7]);
[r4, s4] = gradient(A);
[r5, s5] = gradient(magic(4), 2, [1 2 4 8]);
[r6, s6, t6] = gradient(N);
r7 = gradient(1);
r8 = gradient(int8([1 4 9]));
r9 = gradient(@cos, pi / 2, 0.1);
r10 = gradient(@sin, [0; 1]);
r11 = gradient(@sin, [0 1], 0.5);
[r12, s12] = gradient(@(x, y) x .* y .^ 2, [1 2; 3 4], 0.5);
r13 = gradient('sin', 0);

%% del2
r1 = del2([1 4 9 20]);
r2 = del2([1 4 9]);
r3 = del2([1 4 9 20 50], [0 1 3 7 8]);
r4 = del2([1; 4; 9; 20], 2);
r5 = del2(magic(4), 2, 3);
r6 = del2(magic(5));
r7 = del2(N);

%% long slices and short rows
X = reshape(mod((1:15000) * 7, 11), [], 3); X(2, :) = NaN; X(3, 1) = NaN; w = 1:5000;
[m, k] = min(X, [], 2); a = [w * k, w * isnan(m), m(1:4)']; [m, k] = max(X'); b = w * k';
c = w(4:end) * cumsum(X(4:end, :), 2); d = w(3:end) * cummax(X(3:end, :), 2)(:, 2:3); clear X w m k

%% polyarea and inpolygon
r1 = polyarea([0 4 4 0], [0 0 3 3]);
r2 = polyarea([0 1; 1 3; 0 1], [0 0; 0 0; 1 2]);
r3 = polyarea([0 1 0], [0 0 1], 2);
[r4, s4] = inpolygon([1 0 5; 2 4 2], [1 0 1; 3 1 2.5], [0 4 4 2 0], [0 0 3 2 3]);
try, polyarea([1 2], [1; 2]); catch e5, end

%% accumarray takes linear subscripts into any size
a = accumarray([1; 3], [2; 5], [2 2]); b = accumarray([1; 3], [2; 5], [1 1 3], @min);
c = accumarray(zeros(0, 1), [], [2 1], @(x) {x});

%% gradient of a function takes its spacings as a vector
a = gradient(@(x) x .^ 3, [1 2], [0.5 0.25]); [b, c] = gradient(@(x, y) x .^ 3 .* y .^ 3, [1 2; 3 4], [0.5 0.25]);
