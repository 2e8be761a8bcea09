%! octave 7.3
%! tolerance 1e-10: SciPy reaches the same filters by other steps
% pyoctlike's own functions are on trial, whatever is installed.
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');
pkg load signal
x = sin((1:40) .^ 1.3); X = reshape(cos((1:90) .^ 1.1), 30, 3);

%% butter
[b1, a1] = butter(4, 0.3); [b2, a2] = butter(3, 0.3, 'high'); [b3, a3] = butter(2, [0.2 0.5]);
[b4, a4] = butter(2, [0.2 0.5], 'stop'); [b5, a5] = butter(3, 20, 's'); b6 = butter(1, 0.2, 'low');
[b7, a7] = butter(2, [3 5], 'bandpass', 's'); [b8, a8] = butter(2, 4, 'high', 's');

%% Chebyshev filters
[b1, a1] = cheby1(4, 1, 0.3); [b2, a2] = cheby1(3, 0.5, [0.2 0.6], 'stop'); [b3, a3] = cheby1(3, 1, 5, 's');
[b4, a4] = cheby2(4, 40, 0.3); [b5, a5] = cheby2(3, 30, 0.4, 'high'); [b6, a6] = cheby2(3, 30, 4, 's');

%% least orders
[n1, w1] = buttord(0.2, 0.3, 1, 40); [n2, w2] = buttord(0.5, 0.3, 3, 30); [n3, w3] = buttord(10, 30, 1, 40, 's');
[n4, w4] = cheb1ord(0.2, 0.3, 1, 40); [n5, w5] = cheb1ord(0.5, 0.3, 3, 30); [n6, w6] = cheb1ord(10, 30, 1, 40, 's');

%% fir1
a = fir1(20, 0.3); b = fir1(21, 0.25); c = fir1(20, 0.3, 'high'); d = fir1(21, 0.3, 'high');
e = fir1(30, [0.2 0.5]); f = fir1(30, [0.2 0.5], 'stop'); g = fir1(10, 0.4, kaiser(11, 3), 'noscale');
h = fir1(30, [0.2 0.4 0.7], 'DC-1'); k = fir1(30, [0.2 0.4 0.7]); m = fir1(1100, 0.3); n = fir1(15, [0.2 0.5], 'bandpass');
p = fir1(600, 0.3); q = fir1(1023, 0.3); r = fir1(20, [0.2 0.3 0.6 0.8]); s = fir1(1024, 0.3);

%% fir2
a = fir2(20, [0 0.3 0.6 1], [1 1 0 0]); b = fir2(21, [0 0.4 0.4 1], [1 1 0 0]);
c = fir2(16, [0 0.5 0.5 1], [0 0.2 1 0.7], hann(17)); d = fir2(16, [0 0.5 0.5 1], [0 0 1 1]);

%% windows
a = kaiser(8); b = kaiser(7, 5); c = hann(6); d = hann(6, 'periodic'); e = triang(5); f = triang(4);
g = rectwin(3); h = hann(1); k = kaiser(1);

%% zp2tf, impz and freqs
[b, a] = zp2tf([1; -1], [0.5+0.5i; 0.5-0.5i; 0.1], 3); [c, d] = zp2tf([], [-1 -2], 2);
[h, t] = impz(b, a, 6); [g, u] = impz([1 2 3], 1, 5, 10); [k, v] = impz([1 2 3]); r = freqs([1 2], [1 1 3], 0:4);

%% filtfilt and sosfilt
[b, a] = butter(3, 0.2);
p = filtfilt(b, a, x); q = filtfilt(b, a, X); r = filtfilt(ones(1, 5) / 5, 1, x'); s = filtfilt(b, a, x + 1i);
t = sosfilt([1 2 1 2 0.3 0.1; 1 0 -1 1 0.2 0.5], x); u = sosfilt([1 2 1 1 0.3 0.1], X);

%% filtfilt of too short a signal
filtfilt([1 1], 1, [1 2 3])

%% xcorr and cconv
[a, lags] = xcorr(x); b = xcorr(x', X(:, 1)); [c, few] = xcorr(x, 3); d = xcorr(x, x .^ 2, 5, 'coeff');
e = xcorr(x, 'biased'); f = xcorr(x, x * 1i + 1, 'unbiased'); g = xcorr(1:3, 5); h = xcorr(1:3, 5, 'unbiased');
k = cconv(1:3, 1:4); m = cconv([1; 2], 1:4, 3); n = cconv(1:2, 1:2, 6);

%% rates
a = downsample(x, 3); b = downsample(X, 4, 1); c = upsample(1:3, 2); d = upsample([1 2; 3 4], 3, 2);
e = decimate(x, 2); f = decimate(x', 3, 4); [g, h] = resample(x, 3, 2); k = resample(X, 2, 6); m = resample(x', 2, 1);
n = resample(x, 2, 2);

%% waveforms
t = -7:0.35:7;
a = square(t); b = square(t', 30); c = sawtooth(t); d = sawtooth(t, 0.5); e = sawtooth(t, 0);
f = chirp(t / 10); g = chirp(t, 1, 2, 3, 'quadratic', 40); h = square(0:pi / 2:4 * pi); k = sawtooth(0:pi / 2:4 * pi);

%% transforms
a = hilbert(x); b = hilbert(X, 33); c = hilbert(X, [], 2); d = dct(x); e = dct(X, 8); f = idct(X); g = idct(x, 50);
h = dct2(X); k = idct2(X); m = dct2(X, 4, 4); n = dct2(x);

%% upfirdn
a = upfirdn(1:3, [1 2 3], 2, 3); b = upfirdn([1 2; 3 4], [1; 2], 3, 1); c = upfirdn([1; 2], 1, 3, 1); d = upfirdn(X, 1:7, 3, 2);

%% elliptic filters
%! tolerance 2e-4: the package finds the modulus by a search that stops early; SciPy solves for it
[b, a] = ellip(3, 1, 40, 0.3); [d, c] = ellip(2, 0.5, 30, [0.2 0.5], 'stop');
[n, wc] = ellipord(0.2, 0.3, 1, 40); [m, w1, w2] = cheb2ord(0.2, 0.3, 1, 40);

%% zeros and poles, whose order is free
[z, p, g] = butter(3, 0.3); a = {poly(z), real(poly(p)), g}; [z, p, g] = cheby2(3, 20, [0.3 0.5]); b = {real(poly(z)), real(poly(p)), g};
[z, p, g] = buttap(3); [z1, p1, g1] = cheb1ap(3, 1); [z2, p2, g2] = tf2zp([2 4], [1 3 2 0]); p2 = sort(p2);

%% from analog to digital
[b, a] = bilinear(1, [1 2 3], 0.5); [z, p, g] = bilinear([], [-1; -2], 3, 0.5);
[d, c] = impinvar([1 1], [1 3 5], 10); [r, q, f, m] = residuez([1 2 3 4], [1 -0.7 0.1]);

%% specgram
[S, f, t] = specgram((1:20) .^ 2, 8, 100); [T, g, u] = specgram(sin(1:50), 9, 2, hamming(6), 1);

%% findpeaks
v = abs(sin((1:120) .^ 1.3 / 9)) + 0.2 * abs(cos((1:120) * 2.1));
[a, ai] = findpeaks([0 1 3 1 0 2 2 0 5 4.9 5.5 0 1 0]); [b, bi] = findpeaks(v'); [c, ci] = findpeaks(v, 'MinPeakHeight', 0.9);
[d, di] = findpeaks(v, 'MinPeakDistance', 5); [e, ei] = findpeaks(v - 1, 'DoubleSided');
[g, gi] = findpeaks(abs(sin((1:99) / 2)), 'MinPeakDistance', 4, 'MinPeakHeight', 0.3); [h, hi] = findpeaks(1:4);

%% dct to a shorter length takes the first samples
%! differs: the package drops samples from the middle, or none
a = dct(1:4, 3); b = dct((1:20)', 5);
%! expect
a = dct(1:3); b = dct((1:5)');

%% bilinear keeps a row of poles a row
[a, b, c] = bilinear([], [-1 -2], 2, 0.1); [d, e, f] = bilinear([-3 -4], [-1 -2 -5], 2, 0.1);
