x = [1 4 -2 7 3 0]; A = [4 -1 7; 2 9 7; 5 -3 0; 8 1 1]; N = reshape(mod((1:24) * 7, 11), 2, 3, 4);

%% fft and ifft
r1 = fft(x);
r2 = fft(x', 4);
r3 = fft(x, 9);
r4 = fft(A);
r5 = fft(A, [], 2);
r6 = fft(N, 3, 3);
r7 = fft([1i 2 3]);
r8 = fft(single(x));
r9 = fft(int8([1 2]));
r10 = fft(1, 3);
r11 = fft([]);
r12 = fft([], 3);
r13 = fft([1 2], 0);
r14 = ifft(fft(x));
r15 = ifft([1 2i 3]);
r16 = ifft(A, 5);
r17 = ifft(fft(A, [], 2), [], 2);
try, fft(x, -1); catch e18, end
try, fft(x, NaN); catch e19, end
try, fft(x, 2, 3); catch e20, end

%% fft2, fftn and their inverses
r1 = fft2(A);
r2 = fft2(A, 3);
r3 = fft2(A, 2, 4);
r4 = fft2(N);
r5 = fft2(x);
r6 = ifft2(fft2(A));
r7 = ifft2(A * 1i + 1);
r8 = fftn(N);
r9 = fftn(A, [2 5]);
r10 = real(ifftn(fftn(N)));
r11 = fft2([]);
try, fftn(x, [1 2 3]); catch e12, end

%% fftshift, ifftshift and interpft
r1 = fftshift(1:5);
r2 = fftshift(A);
r3 = fftshift(A, 2);
r4 = ifftshift(1:5);
r5 = ifftshift(N);
r6 = fftshift('abc');
r7 = fftshift([]);
r8 = interpft(x, 12);
r9 = interpft(1:5, 8);
r10 = interpft(A, 6);
r11 = interpft(A, 5, 2);
r12 = interpft(x, 4);
r13 = interpft([1i 2 3], 5);

%% filter
r1 = filter([1 1] / 2, 1, x);
[r2, s2] = filter(1, [1 -0.5], x);
[r3, s3] = filter([1 2 3], [2 1], x', [1 -1]);
[r4, s4] = filter([1 2 3], 2, x, [1; -1]);
[r5, s5] = filter([1 1], [1 0.5], A);
[r6, s6] = filter([1 1 1], 1, A, [], 2);
[r7, s7] = filter([1 1], [1 0.2], A, [1 2 3]);
[r8, s8] = filter([1 1], 1, N, [], 3);
[r9, s9] = filter(2, 4, x);
r10 = filter([1i 1], [1 0.5], x);
r11 = filter(single(1), [1 0.5], x);
r12 = filter(1, 1, []);
[r13, s13] = filter(1:5, 1, [1 2]);
try, filter(1, 0, 1); catch e14, end
try, filter([1 1], 1, x, [1 2]); catch e15, end
try, filter(1, 1, x, [], 3); catch e16, end

%% conv2, convn and filter2
K = [1 2; 3 -1; 0 5];
r1 = conv2(A, K);
r2 = conv2(A, K, 'same');
r3 = conv2(A, K, 'valid');
r4 = conv2(K, A);
r5 = conv2(K, A, 'same');
r6 = conv2(K, A, 'valid');
r7 = conv2(A, [1 -1], 'same');
r8 = conv2([1 2], [1 0 -1], A);
r9 = conv2([1 2], [1 0 -1], A, 'same');
r10 = conv2(A, K * 1i + 1);
r11 = conv2(single(A), 2);
r12 = conv2(A, [1 Inf], 'same');
r13 = conv2([], 1);
r14 = convn(N, K);
r15 = convn(N, ones(2, 2, 2), 'same');
r16 = convn(N, N(:, 1:2, 1:3), 'valid');
r17 = filter2(K, A);
r18 = filter2(K, A, 'full');
r19 = filter2(K, A, 'valid');
try, conv2(N, 1); catch e20, end
try, conv2(1, 1, 'x'); catch e21, end
try, conv2(eye(2), 1, 1); catch e22, end

%% fftconv and fftfilt
r1 = fftconv(x, [1 2]);
r2 = fftconv(x, [0.5; 2]);
r3 = fftconv(x', 2);
r4 = fftconv(x, [1i 1], 16);
r5 = fftfilt([1 0.5], x);
r6 = fftfilt([1 1], A);
r7 = fftfilt([1 1], x', 4);

%% freqz
[r1, s1] = freqz([1 1], [1 -0.5], 4);
[r2, s2] = freqz([1 2 1], 1, 4, 'whole');
[r3, s3] = freqz([1 1], 1, 4, 100);
[r4, s4] = freqz([1 1], [1 0.3], [0 1 2]);
[r5, s5] = freqz([1 1], 1, [10 20], 100);
[r6, s6] = freqz(1:9, 1, 2);
[r7, s7] = freqz([1 1i], 1, 4);
r8 = size(freqz([1 1]));

%% windows
r1 = hamming(5);
r2 = hamming(4, 'periodic');
r3 = hanning(6);
r4 = hanning(1);
r5 = blackman(7, 'symmetric');
r6 = bartlett(5);
r7 = bartlett(4);
r8 = bartlett(1);
try, hanning(0); catch e9, end
try, hamming(3, 'x'); catch e10, end

%% unwrap and detrend
r1 = unwrap([0 3 7 -5 20]);
r2 = unwrap(A);
r3 = unwrap(A, [], 2);
r4 = unwrap([0 2 4 10], 5);
r5 = unwrap([0 NaN 7 Inf 14]);
r6 = unwrap([]);
r7 = detrend(x);
r8 = detrend(A, 0);
r9 = detrend(x', 2);
r10 = detrend(A, 'linear');

%% periodogram
[r1, s1] = periodogram(x, [], 8);
[r2, s2] = periodogram(x, hamming(6), 7, 100);
[r3, s3] = periodogram(x, [], 4);
[r4, s4] = periodogram(x, [], 6, 'twosided');
[r5, s5] = periodogram(x + 1i, [], 6);
r6 = size(periodogram(x));

%% long transforms and filters
%! tolerance 1e-11: sums of a million terms
t = sin(1:300000); f = fft(t); a = f([1 2 1000]); b = real(ifft(f))([1 77]);
y = filter([1 2], [1 -0.5 0.1], [t t]); c = y([1 2 end]); z = conv2(reshape(t, 500, []), [1 2; 3 4; 5 7], 'same');
d = [z(1), z(250, 300), z(end), sumsq(z(:))]; q = deconv(conv(t(1:2000), [2 1]), [2 1])(end); clear t f y z

%% fftfilt clears rounding noise column by column
x = [1; zeros(9, 1)]; y = fftfilt([1 1], [x + 0.1, x]); a = y(:, 2) == [1; 1; zeros(8, 1)];
y = fftfilt([1 1], [x + 0.1, (x + 0.1) * i]); b = [any(imag(y(:, 1))), any(real(y(:, 2)))];
try, periodogram(1:4, [], 4, 'centered'); catch e, end

%% short transforms print their zeros as Octave does
step = fft([0 0 0 0 1 1 1 1])
columns_of = fft([1 2; 1 0; 0 2; 0 0; 3 1; 3 1])
is_real = isreal(fft([2 1 0 0 1 0 0 1]));

%% sinetone
a = sinetone(1.3, 9, 1, 2); b = sinetone([1 2], 7, 0.9); c = size(sinetone(440));

%% cplxpair along a dimension that is not there
cplxpair(1, [], 3)
