A = [4 -1 7; 2 9 7; 5 -3 0; 8 1 1]; N = reshape(mod((1:24) * 7, 11), 2, 3, 4); G = [1 NaN 4; 3 2 NaN; 8 5 1; 2 2 7];

%% mean
r1 = mean(A);
r2 = mean(A, 2);
r3 = mean(1:4);
r4 = mean(A, 3);
r5 = mean(N, [1 3]);
r6 = mean(N, 'all');
r7 = mean(G, 'omitnan');
r8 = mean(G, 2, 'includenan');
r9 = mean(int8([127 126]));
r10 = mean(int8([1 2]), 'native');
r11 = mean(single(A));
r12 = mean(single(A), 'double');
r13 = mean('ab');
r14 = mean(A > 1);
r15 = mean([1i 2]);
r16 = mean(3);
r17 = mean([]);
r18 = mean(zeros(0, 3));
r19 = mean(zeros(1, 0));
r20 = mean([], 1);
r21 = mean([], 2);
r22 = mean([], 3);
r23 = mean(N, [2 7]);
r24 = mean([intmax('int64') intmax('int64') - 2], 'native');
try, mean({1}); catch e25, end
try, mean(1, 0); catch e26, end
try, mean(1, 'a'); catch e27, end
try, mean(A, [1 1]); catch e28, end

%% median
r1 = median(A);
r2 = median(A, 2);
r3 = median([5 1 3]);
r4 = median(N, [1 3]);
r5 = median(N, 'all');
r6 = median(G);
r7 = median(G, 'omitnan');
r8 = median(int8([1 2]));
r9 = median(int8([-1 -2]));
r10 = median(int8([127 126]));
r11 = median(int8([-2 1]));
r12 = median(uint8([1 2]), 'double');
r13 = median([true false]);
r14 = median(single([1 2]));
r15 = median([Inf Inf]);
r16 = median([Inf -Inf]);
r17 = median([1i 2 -3]);
r18 = median([]);
r19 = median(zeros(0, 3));
r20 = median([], 2);
r21 = median([NaN NaN], 'omitnan');
try, median('ab'); catch e22, end

%% mode and meansq
r1 = mode([1 2 2 3 3]);
[r2, s2, t2] = mode(A);
[r3, s3, t3] = mode(A, 2);
[r4, s4, t4] = mode(N, 3);
[r5, s5] = mode([NaN NaN 1]);
r6 = mode(int8([3 3 1]));
r7 = mode([true false]);
[r8, s8, t8] = mode([]);
r9 = mode(zeros(0, 3));
[r10, s10] = mode(A, 3);
r11 = meansq(A);
r12 = meansq([1i 2], 2);
try, mode('aab'); catch e13, end

%% var and std
r1 = var(A);
r2 = std(A);
r3 = std(A, 1);
r4 = std(A, 0, 2);
r5 = var(A, [], 2);
[r6, s6] = var(1:5);
[r7, s7] = std(A, [1 2 3 4]);
r8 = var(A, [0.1 0.2 0.3], 2);
r9 = var(A, abs(A));
r10 = var(N, 0, [1 3]);
r11 = var(N, 1, 'all');
[r12, s12] = var(G, 'omitnan');
r13 = var(G);
r14 = var([1i 2 5]);
r15 = std(single(A));
r16 = var(1);
r17 = var(Inf);
r18 = var([]);
r19 = var(zeros(0, 3));
r20 = var([], 0, 2);
r21 = var([1 2], 0, 3);
r22 = var([1 NaN], 'omitnan');
try, var(int8([1 2])); catch e23, end
try, var([1 2], 2); catch e24, end
try, var([1 2], [1 2 3]); catch e25, end
try, var([1 2], -1); catch e26, end

%% range, bounds, iqr and mad
r1 = range(A);
r2 = range(A, 2);
r3 = range(int8([1 5]));
[r4, s4] = bounds(G);
[r5, s5] = bounds(G, 2, 'includenan');
r6 = iqr(A);
r7 = iqr(1:8);
r8 = iqr(N, [1 2]);
r9 = iqr(N, 'all');
r10 = iqr(1);
r11 = iqr([]);
r12 = iqr(zeros(0, 3));
r13 = mad(A);
r14 = mad(A, 1, 2);
r15 = mad(G);
r16 = mad(N, 0, 'all');
r17 = mad([]);
r18 = mad([1 2 Inf]);
r19 = mad([1 2 Inf], 1);
try, mad(1, 2); catch e20, end

%% center, zscore and rescale
r1 = center(A);
r2 = center(int8([1 2]));
r3 = center(A, 2);
r4 = center([]);
[r5, s5, t5] = zscore(A);
r6 = zscore(A, 1, 2);
r7 = zscore([2 2]);
r8 = zscore([]);
r9 = rescale(A);
r10 = rescale(A, -1, 1);
r11 = rescale(A, 'inputmin', 0, 'inputmax', 5);
r12 = rescale([2 2]);
r13 = rescale(A, 'inputmin', min(A), 'inputmax', max(A));
try, zscore(1, 2); catch e14, end

%% normalize
[r1, s1, t1] = normalize(A);
r2 = normalize(A, 2);
r3 = normalize(G);
[r4, s4, t4] = normalize(A, 'zscore', 'robust');
[r5, s5, t5] = normalize(A, 'norm');
r6 = normalize(A, 'norm', 1);
r7 = normalize(A, 'norm', Inf);
[r8, s8, t8] = normalize(A, 'range');
r9 = normalize(A, 'range', [1 5]);
[r10, s10, t10] = normalize(A, 'scale');
r11 = normalize(A, 'scale', 'first');
r12 = normalize(A, 'scale', 2);
[r13, s13, t13] = normalize(A, 'center', 'median');
r14 = normalize(A, 'center', 1, 'scale', 'iqr');
r15 = normalize(A, 'medianiqr');
r16 = normalize(single(A));

%% moment, skewness and kurtosis
r1 = moment(A, 2);
r2 = moment(A, 3, 'a');
r3 = moment(A, 3, 'r', 2);
r4 = moment(A, 3, 2, 'ar');
r5 = skewness(A);
r6 = skewness(A, 0);
r7 = skewness(A, [], 2);
r8 = skewness([1 1]);
r9 = skewness([1 2], 0);
r10 = kurtosis(A);
r11 = kurtosis(A, 0);
r12 = kurtosis(N, 1, 3);
try, skewness(1, 2); catch e13, end
try, moment([], 2); catch e14, end

%% quantile and prctile
r1 = quantile(A);
r2 = quantile(1:4);
r3 = quantile([1; 2; 3], [0.1 0.5]);
r4 = quantile(A, [0.1; 0.5], 2);
r5 = quantile(G, 0.4);
r6 = quantile([1 2], [-1 2 NaN]);
r7 = quantile(single([1 2]), 0.5);
r8 = quantile(N, [0.2 0.7], 3);
r9 = quantile([1 Inf], [0.5 1]);
r10 = prctile(A, [10 50]);
r11 = prctile(1:5);
r12 = prctile(A, 30, 2);
try, quantile([], 0.5); catch e13, end
try, quantile(1:2, 0.5, 2, 10); catch e14, end
for method = 1:9, q(method, :) = quantile([3 1 4 9 5 7], [0 0.1 0.25 0.5 0.75 0.9 1], 2, method); end

%% ranks and histc
r1 = ranks([10 30 30 20]);
r2 = ranks(A, 2);
r3 = ranks([1 2 2 4], 2, 1);
r4 = ranks([1 2 2 4], 2, 'modified');
r5 = ranks([2 1 2 4], 2, 3);
r6 = ranks([1 2 2 4], 2, 'dense');
[r7, s7] = histc([1 2 2.5 3 4 NaN 0], 1:3);
[r8, s8] = histc(A, [-Inf 0 5 Inf]);
r9 = histc(A, 0:4:8, 2);
r10 = histc(N, [0 5 10], 3);
r11 = histc([], 1:2);
r12 = histc(1, 1:2);
r13 = histc('abb', 'ab');
r14 = histc([1 2 3], [3 2 1]);
try, histc(1i, 1:2); catch e15, end

%% cov
r1 = cov(A);
r2 = cov(A, 1);
r3 = cov(1:4);
r4 = cov(A(:, 1), A(:, 2));
r5 = cov([1 2 4], [2; 1; 0], 1);
r6 = cov(G);
r7 = cov(G, 'omitrows');
r8 = cov(G, 'partialrows');
r9 = cov(1);
r10 = cov(1, 2);
r11 = cov([]);
r12 = cov([], []);
r13 = cov(zeros(0, 2));
r14 = cov([1 2i; 3 4]);
r15 = cov(single(A));
try, cov([1 2], [1 2 3]); catch e16, end
try, cov('a'); catch e17, end
try, cov(N); catch e18, end

%% corr, spearman and kendall
r1 = corr(A);
r2 = corr(A(:, 1), A(:, 2));
r3 = corr(A, A(:, 1));
r4 = corr(1);
r5 = corr([]);
r6 = corr([1 2 3], [1 2 4]);
r7 = spearman(A);
r8 = spearman([1; 2; 3], [1; 9; 4]);
r9 = kendall(A);
r10 = kendall([1; 2; 3], [1; 9; 4]);
try, corr([1; 2], [1; 2; 3]); catch e11, end

%% corrcoef
r1 = corrcoef(A);
[r2, s2, t2, u2] = corrcoef([1 2 3 4 5], [1 3 2 5 9]);
[r3, s3, t3, u3] = corrcoef([A; 1 2 3], 'alpha', 0.1);
r4 = corrcoef(G);
r5 = corrcoef(G, 'rows', 'complete');
r6 = corrcoef(G, 'rows', 'pairwise');
r7 = corrcoef(1);
r8 = corrcoef([1 2 3]);
r9 = corrcoef([1 1 1], [1 2 3]);
r10 = corrcoef([]);

%% moving windows
x = [4 8 6 -1 -2 -3 -1 3 4 5];
r1 = movmean(x, 3);
r2 = movmean(x, 4);
r3 = movmean(x, [2 0]);
r4 = movmean(x, 2.5);
r5 = movmean(1:3, 7);
r6 = movmean(A, 3);
r7 = movmean(A, 2, 2);
r8 = movmean(G, 3, 'omitnan');
r9 = movsum(x, 3, 'Endpoints', 'discard');
r10 = movsum(x, 3, 'Endpoints', 'fill');
r11 = movsum(x, 3, 'Endpoints', 'periodic');
r12 = movsum(x, 3, 'Endpoints', 'same');
r13 = movsum(x, 3, 'Endpoints', 1);
r14 = movsum(1:4, 3, 'SamplePoints', [1 2 5 6]);
r15 = movprod(x, 2);
r16 = movmax(G, 3);
r17 = movmin(x, 3);
r18 = movmedian(x, 4);
r19 = movstd(x, 3);
r20 = movvar(A, 3, 1, 2);
r21 = movmad(x, 3);
r22 = movmean([], 2);

%% movfun
r1 = movfun(@mean, (1:5)', 3);
r2 = movfun(@(x) sum(x .^ 2), A, [1 0]);
r3 = movfun(@max, 1:5, 3, 'Endpoints', 0);
r4 = movfun(@mean, G, 3, 'nancond', 'omitnan');

%% of two flags for NaN, the later counts
a = [mean([1 NaN], 'omitnan', 'includenan'), mean([1 NaN], 'includenan', 'omitnan')];
b = [median([1 NaN], 'omitnan', 'includenan'), var([1 2 NaN], 'omitnan', 'includenan')];
try, cov([1 2; 3 5], 'omitrows', 'includenan'); catch e1, end
try, normalize([1 2 4], 'medianiqr', 'foo'); catch e2, end
c = corr(5, ones(1, 3, 2));

%% movfun fills the ends of integers with zero
a = movfun(@(x) x(end, :), int8(1:4), 3, 'endpoints', 'fill');
try, movmean(1:4, 3, 'method', 'mean'); b = 0; catch, b = 1; end
try, movmean(1:4, 3, 'outdim', 2); c = 0; catch, c = 1; end

%% moving windows over evenly spaced sample points
x = [4 1 7 3 9 2];
t = 0:0.5:2.5;
a = movsum(x, 2, "samplepoints", t, "endpoints", 10);
b = movmean(x, [0.5 1], "samplepoints", t, "endpoints", "periodic");
c = movmax(x, 1.5, "samplepoints", t, "endpoints", "discard");

%% moving windows with NaN in the data and in the padding
x = [4 NaN 7 3 9 2];
a = movsum(x, 3, "omitnan", "endpoints", "fill");
b = movmax(x, 3, "includenan", "endpoints", "fill");
c = movfun(@max, x, 3);
d = movfun(@sum, [1 NaN NaN NaN 2], 2, "nancond", "omitnan", "nanval", -1);
e = movmad(x, 3);

%% movfun with several results, and with other classes
both = @(w) [min(w), max(w)];
a = movfun(both, [4 1 7 3 9], 3);
b = movfun(both, magic(4), 3);
c = movfun(both, [4 1 7 3 9]', 3, "outdim", 2);
d = movfun(@(w) w(1, :), "window", 3, "endpoints", "-");
e = movfun(@max, int8([4 1 7]), 2);

%% refused: padding beside uneven sample points
%! any message
a = movsum(1:4, 2, "samplepoints", [1 2 4 8], "endpoints", 0);

%% mad needs a finite element
a = mad([Inf 1; Inf Inf; Inf 2]);
b = mad([-Inf; -Inf], 1);

%% the class of a median
a = median(int16([1 4]), "default");
b = median(zeros(0, 1, "uint8"));
c = median([true true false], "native");
d = median(false(0, 1));

%% mode of nothing, and of a sparse matrix
[a, b, c] = mode(zeros(0, 3));
[d, e] = mode(sparse([1 0; 1 2; 3 2]));

%% weights of var for a scalar and for all elements
a = var(3, 7);
b = var([1 2; 4 8], [1 2 3 4], "all");

%% a perfect correlation is exactly 1
a = corr([2; 4; 6], [1; 2; 3]) == 1;
