%! octave 7.3
%! tolerance 1e-10: SciPy reaches the same numbers by other steps
% pyoctlike's own functions are on trial, whatever is installed.
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');
pkg load statistics
rand('state', 3); randn('state', 3); rande('state', 3); randg('state', 3); randp('state', 3);
x = [-Inf -1 0 0.3 1 2 2.5 7 Inf NaN]; p = [-1 0 0.01 0.3 0.6 0.975 1 2 NaN];
X = reshape(sin((1:120) .^ 1.2), 40, 3) .* [1 2 5];

%% the normal and lognormal distributions
a = normpdf(x); b = normcdf(x, 1, 2); c = norminv(p, 1, 2); d = normcdf(x', 'upper'); e = normcdf(1, [1 2; 3 4], 2);
f = lognpdf(x, 1, 2); g = logncdf(x); h = logninv(p, 0.5, 2); k = normpdf([]);

%% t, chi-squared and F
a = tpdf(x, 3); b = tcdf(x, 4); c = tinv(p, 5); d = chi2pdf(x(1:8), 3); e = chi2cdf(x, 4); f = chi2inv(p, 5);
g = fpdf(x, [2 2 2 3 3 3 3 3 3 3], 4); h = fcdf(x, 3, 4); k = finv(p, 3, 4); m = tcdf(x, 4, 'upper');

%% exponential, gamma, beta and uniform
a = exppdf(x, 2); b = expcdf(x, 2); c = expinv(p, 2); d = gampdf(x(1:8), 2, 3); e = gamcdf(x, 2, 3); f = gaminv(p, 2, 3);
g = betapdf(x, 2, 3); h = betacdf(x, 2, 3); k = betainv(p, 2, 3); m = unifpdf(x, 0, 2); n = unifcdf(x); q = unifinv(p, 1, 3);

%% binomial and Poisson
a = binopdf(x, 7, 0.3); b = binocdf(x, 7, 0.3); c = binoinv(p, 7, 0.3);
d = poisspdf(x, 2); e = poisscdf(x(2:end), 2); f = poissinv(p, 2);

%% distributions reach their limits at infinity
%! differs: the package gives NaN, NaN and 1
a = [gampdf(Inf, 2, 3), chi2pdf(Inf, 3), poisscdf(-Inf, 2)];
%! expect
a = [0 0 0];

%% mvnpdf
a = mvnpdf(X); b = mvnpdf(X, [1 0 1], [2 1 0; 1 3 0; 0 0 9]); c = mvnpdf(X, [], [1 2 30]);

%% draws follow the streams
a = normrnd(1, 2, 2, 3); b = normrnd([1 2], 3); c = unifrnd(2, 5, [1 3]); d = unidrnd(6, 2); e = exprnd(2, 1, 3);
f = gamrnd(2, 3, 1, 3); g = chi2rnd([1 4]); h = betarnd(2, 3, 1, 3); k = poissrnd(4, 1, 5); m = binornd(5, 0.4, 2, 3);
n = lognrnd(0, 1, 1, 2); q = mvnrnd([1 2], [2 1; 1 3], 4); r = gamrnd(2, [1 2]); s = poissrnd([1 20]); t = betarnd([1 2], 3);
next = [rand randn rande randg(1) randp(100)];

%% randsample
a = randsample(10, 3); b = randsample((11:20)', 4, true); c = randsample([5 6 7], 6, true, [1 2 3]); next = rand;

%% distances
a = pdist(X(1:5, :)); b = pdist(X(1:5, :), 'cityblock'); c = pdist(X(1:5, :), 'cosine'); d = squareform(a); e = squareform(d);
f = pdist2(X(1:3, :), X(4:8, :)); g = pdist2(X(1:3, :), X(4:8, :), 'sqeuclidean'); h = pdist2(X(1:3, :), X(4:8, :), 'cosine');
k = pdist(X(1:5, :), 'correlation'); m = pdist(X(1:5, :), 'chebychev'); n = pdist(round(X(1:5, :)), 'hamming');
q = pdist2(X(1:3, :), X(4:8, :), 'L1');

%% kmeans from given centres
k = {};
[a, b, c, d] = kmeans(X, 3, 'Start', X(1:3, :)); [e, f, g, h] = kmeans(X, [], 'Start', X(1:4, :), 'MaxIter', 1);
for s = logspace(-3.5, -1, 60), [~, k{end + 1}] = kmeans(X * s, 4, 'Start', X(1:4, :) * s); end

%% kmeans from random centres
[a, b] = kmeans(X, 3); [c, d] = kmeans(X, 4, 'Replicates', 3); [e, f] = kmeans(X, 5, 'Start', 'sample'); next = rand;

%% pca
[a, b, c, d, e, f] = pca(X); [g, h, k, m, n] = pca(X, 'NumComponents', 2);

%% regress
[b, bint, r, rint, stats] = regress(X(:, 3), [ones(40, 1) X(:, 1:2)]); [~, wide] = regress(X(:, 3), X(:, 1:2), 0.01);

%% sums and extremes without NaN
A = [1 NaN 3; NaN NaN 2; 5 NaN 1];
a = nansum(A); b = nansum(A, 2); [c, d] = nanmax(A); [e, f] = nanmin(A, [], 2);

%% pca of more columns than rows
[a, b, c, d, e, f] = pca(X(1:8, :)');

%% datasample
[a, b] = datasample(11:20, 4); [c, d] = datasample(X, 3); [e, f] = datasample(X, 5, 'Replace', false); next = rand;

%% ttest
[a, b, c, d] = ttest(X(:, 1)); [e, f, g] = ttest(X(:, 1)', 0.4, 'Tail', 'left'); [h, k, m, n] = ttest(X(:, 1), X(:, 2), 'Alpha', 0.2, 'Tail', 'right');

%% pca leaves out what does not vary
[a, b, c, d, e] = pca([1 2 3; 2 4 1; 3 6 0; 5 10 1; 0 0 1]);
[f, g, h] = pca([1 2 3; 2 2 1; 3 2 0; 5 2 1; 0 2 1], 'NumComponents', 3);
