%! octave 7.3
% The tests also translate these to plain NumPy. Joining results shows whether they are rows.
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');

%% designing filters
pkg load signal
[n1, w1] = buttord(0.2, 0.3, 1, 40); [n2, w2] = cheb1ord(10, 30, 1, 40, 's'); n3 = cheb2ord(0.5, 0.3, 3, 30);
n4 = ellipord(0.2, 0.3, 1, 40); [b1, a1] = butter(3, 2, 's'); [b2, a2] = cheby1(2, 1, 4, 'high', 's');
[b3, a3] = zp2tf([1; -1], [0.5+0.5i; 0.5-0.5i; 0.1], 3); [b4, a4] = bilinear(1, [1 2 3], 0.5); [z, p, g] = buttap(3);
[b5, a5] = butter(3, 0.2); [b6, a6] = cheby2(2, 30, [0.2 0.4], 'stop'); h = freqs([1 2], [1 1 3], 0:4);
f = [fir1(20, 0.3) fir1(21, 0.25, 'low') fir1(20, 0.3, 'high') fir1(30, [0.2 0.5]) fir1(30, [0.2 0.5], 'stop')];
edges = 0.2:0.2:0.6; k = [fir1(10, 0.4, kaiser(11, 3)) fir1(30, edges) fir1(1100, 0.3)];
w = [hann(4); triang(4); rectwin(2); impz(b5, a5, 5)];

%% filtering and rates
pkg load signal
x = sin((1:40) .^ 1.3); X = reshape(x, 8, 5); [b, a] = butter(3, 0.2);
r = [sosfilt([1 2 1 2 0.3 0.1; 1 0 -1 1 0.2 0.5], x) cconv(1:3, 1:4) cconv(1:3, 1:4, 4) cconv(1:2, 1:2, 6) filtfilt(b, a, x)];
s = [decimate(x, 2) resample(x, 3, 2) resample(1:9, 2, 6) upfirdn(1:3, [1 2 3], 2, 3) downsample(x, 3) upsample(1:3, 2)];
t = [cconv([1; 2], 1:4, 3); decimate(x', 2); resample(x', 2, 1)];
u = [xcorr(x) square(x) sawtooth(x, 0.5) chirp(x, 1, 2, 3) hilbert(x) dct(x) idct(x)]; D = [dct2(X) idct2(X)];

%% distributions and draws
pkg load statistics
x = [-1 0 0.3 1 2.5]; p = [0.01 0.3 0.975]; X = reshape(sin((1:12) .^ 1.2), 4, 3);
a = [lognpdf(x, 1, 2) logncdf(x, 1, 2) logninv(p, 0.5, 2) unifpdf(x, 0, 2) unifcdf(x, 0.2, 2) unifinv(p, 1, 3)];
D = squareform(pdist(X)); E = pdist2(X, X + 1); b = [regress(X(:, 3), X(:, 1:2)); mvnpdf(X(:, 1:2), [0 1], [2 1; 1 2])];
c = [nansum(X) nanmax(X) nanmin(X)]; rand('state', 3); randn('state', 3);
R = [normrnd(1, 2, 2, 3) unifrnd(2, 5, [2 1]) unidrnd(6, 2) lognrnd(0, 1, 2, 1)]; r = normrnd(1, 2);

%% images of doubles
pkg load image
D = reshape(0.5 + 0.45 * sin((1:30) .^ 1.2), 5, 6); K = [1 2 3 4; 0 -1 2 1] / 7.3;
A = [imfilter(D, K) imfilter(D, K', 'symmetric') imfilter(D, K, 'circular') imfilter(D, fspecial('average', 3))];
B = [mat2gray(D) mat2gray(ones(5) * 4) im2bw(D, 0.4) imabsdiff(D, 1 - D) medfilt2(D) fspecial('gaussian', 5, 1.5)];
P = [padarray(D, [1 2]) padarray(D, 1, 'replicate') padarray(D, [1 1], 'symmetric') padarray(D, [1 0], 'circular')];
