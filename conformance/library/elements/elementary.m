% Rounding, remainders, powers, logarithms and complex parts.

%% abs
r1 = abs(2.5);
r2 = abs(-2.5);
r3 = abs(0);
r4 = abs([0.5 1.5; 2 9]);
r5 = abs([-4 -0.5 0 3]);
r6 = abs([Inf NaN]);
r7 = abs([1.5+2i, -3-0.5i]);
r8 = abs(single([-2 3.5]));
r9 = abs(int8([-128 4]));
r10 = abs(true);
r11 = abs("a");
r12 = abs(zeros(0, 3));
r13 = abs(sparse([0 2; -1 0]));

%% sign
r1 = sign(2.5);
r2 = sign(-2.5);
r3 = sign(0);
r4 = sign([0.5 1.5; 2 9]);
r5 = sign([-4 -0.5 0 3]);
r6 = sign([Inf NaN]);
r7 = sign([1.5+2i, -3-0.5i]);
r8 = sign(single([-2 3.5]));
r9 = sign(int8([-128 4]));
r10 = sign(true);
r11 = sign(zeros(0, 3));
r12 = sign(sparse([0 2; -1 0]));

%% refused: sign("a")
r1 = sign("a");

%% sqrt
r1 = sqrt(2.5);
r2 = sqrt(-2.5);
r3 = sqrt(0);
r4 = sqrt([0.5 1.5; 2 9]);
r5 = sqrt([-4 -0.5 0 3]);
r6 = sqrt([Inf NaN]);
r7 = sqrt([1.5+2i, -3-0.5i]);
r8 = sqrt(single([-2 3.5]));
r9 = sqrt(int8([-128 4]));
r10 = sqrt(true);
r11 = sqrt(zeros(0, 3));
r12 = sqrt(sparse([0 2; -1 0]));

%% refused: sqrt("a")
r1 = sqrt("a");

%% exp
r1 = exp(2.5);
r2 = exp(-2.5);
r3 = exp(0);
r4 = exp([0.5 1.5; 2 9]);
r5 = exp([-4 -0.5 0 3]);
r6 = exp([Inf NaN]);
r7 = exp([1.5+2i, -3-0.5i]);
r8 = exp(single([-2 3.5]));
r9 = exp(int8([-128 4]));
r10 = exp(true);
r11 = exp(zeros(0, 3));
r12 = exp(sparse([0 2; -1 0]));

%% refused: exp("a")
r1 = exp("a");

%% expm1
r1 = expm1(2.5);
r2 = expm1(-2.5);
r3 = expm1(0);
r4 = expm1([0.5 1.5; 2 9]);
r5 = expm1([-4 -0.5 0 3]);
r6 = expm1([Inf NaN]);
r7 = expm1([1.5+2i, -3-0.5i]);
r8 = expm1(single([-2 3.5]));
r9 = expm1(int8([-128 4]));
r10 = expm1(true);
r11 = expm1(zeros(0, 3));
r12 = expm1(sparse([0 2; -1 0]));

%% refused: expm1("a")
r1 = expm1("a");

%% log
r1 = log(2.5);
r2 = log(-2.5);
r3 = log(0);
r4 = log([0.5 1.5; 2 9]);
r5 = log([-4 -0.5 0 3]);
r6 = log([Inf NaN]);
r7 = log([1.5+2i, -3-0.5i]);
r8 = log(single([-2 3.5]));
r9 = log(int8([-128 4]));
r10 = log(true);
r11 = log(zeros(0, 3));
r12 = log(sparse([0 2; -1 0]));

%% refused: log("a")
r1 = log("a");

%% log2
r1 = log2(2.5);
r2 = log2(-2.5);
r3 = log2(0);
r4 = log2([0.5 1.5; 2 9]);
r5 = log2([-4 -0.5 0 3]);
r6 = log2([Inf NaN]);
r7 = log2([1.5+2i, -3-0.5i]);
r8 = log2(single([-2 3.5]));
r9 = log2(int8([-128 4]));
r10 = log2(true);
r11 = log2(zeros(0, 3));
r12 = log2(sparse([0 2; -1 0]));

%% refused: log2("a")
r1 = log2("a");

%% log10
r1 = log10(2.5);
r2 = log10(-2.5);
r3 = log10(0);
r4 = log10([0.5 1.5; 2 9]);
r5 = log10([-4 -0.5 0 3]);
r6 = log10([Inf NaN]);
r7 = log10([1.5+2i, -3-0.5i]);
r8 = log10(single([-2 3.5]));
r9 = log10(int8([-128 4]));
r10 = log10(true);
r11 = log10(zeros(0, 3));
r12 = log10(sparse([0 2; -1 0]));

%% refused: log10("a")
r1 = log10("a");

%% log1p
r1 = log1p(2.5);
r2 = log1p(-2.5);
r3 = log1p(0);
r4 = log1p([0.5 1.5; 2 9]);
r5 = log1p([-4 -0.5 0 3]);
r6 = log1p([Inf NaN]);
r7 = log1p([1.5+2i, -3-0.5i]);
r8 = log1p(single([-2 3.5]));
r9 = log1p(int8([-128 4]));
r10 = log1p(true);
r11 = log1p(zeros(0, 3));
r12 = log1p(sparse([0 2; -1 0]));

%% refused: log1p("a")
r1 = log1p("a");

%% floor
r1 = floor(2.5);
r2 = floor(-2.5);
r3 = floor(0);
r4 = floor([0.5 1.5; 2 9]);
r5 = floor([-4 -0.5 0 3]);
r6 = floor([Inf NaN]);
r7 = floor([1.5+2i, -3-0.5i]);
r8 = floor(single([-2 3.5]));
r9 = floor(int8([-128 4]));
r10 = floor(true);
r11 = floor("a");
r12 = floor(zeros(0, 3));
r13 = floor(sparse([0 2; -1 0]));

%% ceil
r1 = ceil(2.5);
r2 = ceil(-2.5);
r3 = ceil(0);
r4 = ceil([0.5 1.5; 2 9]);
r5 = ceil([-4 -0.5 0 3]);
r6 = ceil([Inf NaN]);
r7 = ceil([1.5+2i, -3-0.5i]);
r8 = ceil(single([-2 3.5]));
r9 = ceil(int8([-128 4]));
r10 = ceil(true);
r11 = ceil("a");
r12 = ceil(zeros(0, 3));
r13 = ceil(sparse([0 2; -1 0]));

%% fix
r1 = fix(2.5);
r2 = fix(-2.5);
r3 = fix(0);
r4 = fix([0.5 1.5; 2 9]);
r5 = fix([-4 -0.5 0 3]);
r6 = fix([Inf NaN]);
r7 = fix([1.5+2i, -3-0.5i]);
r8 = fix(single([-2 3.5]));
r9 = fix(int8([-128 4]));
r10 = fix(true);
r11 = fix("a");
r12 = fix(zeros(0, 3));
r13 = fix(sparse([0 2; -1 0]));

%% round
r1 = round(2.5);
r2 = round(-2.5);
r3 = round(0);
r4 = round([0.5 1.5; 2 9]);
r5 = round([-4 -0.5 0 3]);
r6 = round([Inf NaN]);
r7 = round([1.5+2i, -3-0.5i]);
r8 = round(single([-2 3.5]));
r9 = round(int8([-128 4]));
r10 = round(true);
r11 = round("a");
r12 = round(zeros(0, 3));
r13 = round(sparse([0 2; -1 0]));

%% real
r1 = real(2.5);
r2 = real(-2.5);
r3 = real(0);
r4 = real([0.5 1.5; 2 9]);
r5 = real([-4 -0.5 0 3]);
r6 = real([Inf NaN]);
r7 = real([1.5+2i, -3-0.5i]);
r8 = real(single([-2 3.5]));
r9 = real(int8([-128 4]));
r10 = real(true);
r11 = real("a");
r12 = real(zeros(0, 3));
r13 = real(sparse([0 2; -1 0]));

%% imag
r1 = imag(2.5);
r2 = imag(-2.5);
r3 = imag(0);
r4 = imag([0.5 1.5; 2 9]);
r5 = imag([-4 -0.5 0 3]);
r6 = imag([Inf NaN]);
r7 = imag([1.5+2i, -3-0.5i]);
r8 = imag(single([-2 3.5]));
r9 = imag(int8([-128 4]));
r10 = imag(true);
r11 = imag("a");
r12 = imag(zeros(0, 3));
r13 = imag(sparse([0 2; -1 0]));

%% conj
r1 = conj(2.5);
r2 = conj(-2.5);
r3 = conj(0);
r4 = conj([0.5 1.5; 2 9]);
r5 = conj([-4 -0.5 0 3]);
r6 = conj([Inf NaN]);
r7 = conj([1.5+2i, -3-0.5i]);
r8 = conj(single([-2 3.5]));
r9 = conj(int8([-128 4]));
r10 = conj(true);
r11 = conj(zeros(0, 3));
r12 = conj(sparse([0 2; -1 0]));

%% refused: conj("a")
r1 = conj("a");

%% arg
r1 = arg(2.5);
r2 = arg(-2.5);
r3 = arg(0);
r4 = arg([0.5 1.5; 2 9]);
r5 = arg([-4 -0.5 0 3]);
r6 = arg([Inf NaN]);
r7 = arg([1.5+2i, -3-0.5i]);
r8 = arg(single([-2 3.5]));
r9 = arg(int8([-128 4]));
r10 = arg(true);
r11 = arg(zeros(0, 3));
r12 = arg(sparse([0 2; -1 0]));

%% refused: arg("a")
r1 = arg("a");

%% angle
r1 = angle(2.5);
r2 = angle(-2.5);
r3 = angle(0);
r4 = angle([0.5 1.5; 2 9]);
r5 = angle([-4 -0.5 0 3]);
r6 = angle([Inf NaN]);
r7 = angle([1.5+2i, -3-0.5i]);
r8 = angle(single([-2 3.5]));
r9 = angle(int8([-128 4]));
r10 = angle(true);
r11 = angle(zeros(0, 3));
r12 = angle(sparse([0 2; -1 0]));

%% refused: angle("a")
r1 = angle("a");

%% refused: abs({1})
r1 = abs({1});

%% refused: floor(struct())
r1 = floor(struct());

%% refused: sqrt()
%! any message
r1 = sqrt();

%% refused: exp(1, 2)
%! any message
r1 = exp(1, 2);

%% refused: sin(@cos)
r1 = sin(@cos);

%% rounding keeps the sign of zero
r1 = 1 ./ [floor(-0), ceil(-0.5), fix(-0.5), round(-0.2), sign(-0)];
r2 = round(0.49999999999999994);
r3 = round([0.49999999999999994, 2^52 + 1]);
r4 = floor(1e300);
r5 = floor(-Inf);
r6 = round(NaN);

%% log2 splits
[r1, r2] = log2([0 -1 8 10 Inf NaN]);
[r3, r4] = log2(single(12));
[r5, r6] = log2(3+4i);

%% cbrt
r1 = cbrt([-8 27 0 Inf 2]);
r2 = cbrt(single(8));

%% refused: cbrt(1i)
r1 = cbrt(1i);

%% signbit
r1 = signbit([-1 0 -0 2]) != 0;

%% mod
r1 = mod(7, 3);
r2 = mod(-7, 3);
r3 = mod(7, -3);
r4 = mod(5, 0);
r5 = mod(0.3, 0.1);
r6 = mod(5.5, 2);
r7 = mod(5, Inf);
r8 = mod(Inf, 2);
r9 = 1 / mod(-3, 3);
r10 = 1 / mod(-3, -3);
r11 = 1 / mod(3, -3);
r12 = 1 ./ mod([-3 3 0 -0], [3; -3]);
r13 = mod([-7 7 0.3 0], [3; -3; 0; 0.1]);
r14 = mod([1 NaN Inf], Inf);
r15 = mod(int8([-7 7 -128]), int8([3; 0; -1]));
r16 = mod(uint8(200), 7);
r17 = mod(7.6, uint8(3));
r18 = mod(uint8(5), -3);
r19 = mod(single(5.5), 2);
r20 = mod([], 2);
r21 = mod(sparse([0 5]), 3);
r22 = mod(intmax("uint64"), uint64(10));

%% refused: mod(true, 2)
r1 = mod(true, 2);

%% refused: mod("a", 2)
%! any message
r1 = mod("a", 2);

%% refused: mod(int8(1), int16(1))
r1 = mod(int8(1), int16(1));

%% refused: mod(1i, 2)
r1 = mod(1i, 2);

%% refused: mod([1 2], [1 2 3])
r1 = mod([1 2], [1 2 3]);

%% refused: mod({1}, 2)
r1 = mod({1}, 2);

%% refused: mod(1)
%! any message
r1 = mod(1);

%% rem
r1 = rem(7, 3);
r2 = rem(-7, 3);
r3 = rem(7, -3);
r4 = rem(5, 0);
r5 = rem(0.3, 0.1);
r6 = rem(5.5, 2);
r7 = rem(5, Inf);
r8 = rem(Inf, 2);
r9 = 1 / rem(-3, 3);
r10 = 1 / rem(-3, -3);
r11 = 1 / rem(3, -3);
r12 = 1 ./ rem([-3 3 0 -0], [3; -3]);
r13 = rem([-7 7 0.3 0], [3; -3; 0; 0.1]);
r14 = rem([1 NaN Inf], Inf);
r15 = rem(int8([-7 7 -128]), int8([3; 0; -1]));
r16 = rem(uint8(200), 7);
r17 = rem(7.6, uint8(3));
r18 = rem(uint8(5), -3);
r19 = rem(single(5.5), 2);
r20 = rem([], 2);
r21 = rem(sparse([0 5]), 3);
r22 = rem(intmax("uint64"), uint64(10));

%% refused: rem(true, 2)
r1 = rem(true, 2);

%% refused: rem("a", 2)
%! any message
r1 = rem("a", 2);

%% refused: rem(int8(1), int16(1))
r1 = rem(int8(1), int16(1));

%% refused: rem(1i, 2)
r1 = rem(1i, 2);

%% refused: rem([1 2], [1 2 3])
r1 = rem([1 2], [1 2 3]);

%% refused: rem({1}, 2)
r1 = rem({1}, 2);

%% refused: rem(1)
%! any message
r1 = rem(1);

%% idivide
r1 = idivide(int32([-7 7 5]), int32(2));
r2 = idivide(int32([-7 7 5]), int32(2), "fix");
r3 = idivide(int32([-7 7 5]), int32(2), "floor");
r4 = idivide(int32([-7 7 5]), int32(2), "ceil");
r5 = idivide(int32([-7 7 5]), int32(2), "round");
r6 = idivide(int8(7), 2);
r7 = idivide(7, uint8([2; 0]));

%% refused: idivide(int32([-7 7 5]), int32(2), "up")
r1 = idivide(int32([-7 7 5]), int32(2), "up");

%% refused: idivide(1, 2)
r1 = idivide(1, 2);

%% refused: idivide(int8(1), int16(2))
r1 = idivide(int8(1), int16(2));

%% nthroot
r1 = nthroot([8 -27 0 Inf], 3);
r2 = nthroot(16, 4);
r3 = nthroot(-32, 5);
r4 = nthroot(8, -3);
r5 = nthroot(2, 0.5);
r6 = nthroot(single(8), 3);
r7 = nthroot([0 2], Inf);
r8 = nthroot(8, NaN);
r9 = nthroot(8, int8(3));
r10 = nthroot(int8(8), 3);

%% refused: nthroot(-4, 2)
r1 = nthroot(-4, 2);

%% refused: nthroot(1i, 2)
r1 = nthroot(1i, 2);

%% refused: nthroot(8, [1 2])
r1 = nthroot(8, [1 2]);

%% refused: nthroot(8, 0)
r1 = nthroot(8, 0);

%% realsqrt, reallog and realpow
r1 = realsqrt([4 2]);
r2 = reallog([1 2]);
r3 = realpow([2 -3], 2);

%% refused: realsqrt(-1)
r1 = realsqrt(-1);

%% refused: reallog(-1)
r1 = reallog(-1);

%% refused: realpow(-1, 0.5)
r1 = realpow(-1, 0.5);

%% pow2
r1 = pow2([0 3 -1.5]);
r2 = pow2(single(2), 3);
r3 = pow2(2, single(3));
r4 = pow2(1i);

%% refused: pow2(int8(1))
r1 = pow2(int8(1));

%% refused: pow2(true)
r1 = pow2(true);

%% nextpow2
r1 = nextpow2([0 1 16 17 -100 0.3 Inf -Inf NaN]);
r2 = nextpow2(single(9));
r3 = nextpow2(uint8(9));

%% refused: nextpow2("a")
r1 = nextpow2("a");

%% hypot
r1 = hypot(3, 4);
r2 = hypot([3 5], [4; 12]);
r3 = hypot(1, 2, 2);
r4 = hypot(3i, single(4));
r5 = hypot(1e200, 1e200);
r6 = hypot(int8(3), 4);

%% refused: hypot([1 2], [1 2 3])
r1 = hypot([1 2], [1 2 3]);

%% complex
r1 = complex(1);
r2 = complex(1, 0);
r3 = complex([1 2], Inf);
r4 = complex(single(1), [2; 3]);
r5 = complex(int8(1), 2);
r6 = iscomplex(complex(1, 0));
r7 = complex(1i);
r8 = complex(1i, 2);

%% refused: complex([1 2], [1; 2])
r1 = complex([1 2], [1; 2]);

%% refused: complex({1})
r1 = complex({1});

%% xor
r1 = xor(1, 0);
r2 = xor([1 0], [1; 0]);
r3 = xor(1, 1, [1 0]);

%% refused: xor([1 0], [1 0 1])
r1 = xor([1 0], [1 0 1]);

%% refused: xor(NaN, 1)
r1 = xor(NaN, 1);

%% diagonal and sparse storage
r1 = evalc("disp(sqrt(eye(2)))");
r2 = evalc("disp(exp(eye(2)))");
r3 = cos(sparse([0 1]));
r4 = hypot(sparse([3 0]), 4);
r5 = complex(sparse([1 0]), 2);
r6 = pow2(sparse([0 1]), 2);
r7 = xor(sparse([1 0]), 1);

%% roundb
r1 = roundb([0.5 1.5 -2.5 2.6]);

%% log1p of a small complex number
a = real(log1p(1e-12 + 1e-9i));

%% idivide by negative numbers
a = idivide(int16([7 -7 5 -5 1]), int16([-2 -2 -3 -3 -9]));
b = idivide(int16([7 -7 5 -5]), -4, "fix");

%% nextpow2 of large integers
a = nextpow2(uint64(2) ^ 60 + uint64([0 1]));

%% refused: nextpow2 of a complex number
a = nextpow2(3i);

%% exp of singles is rounded to the nearest
same = exp(single([-1 -0.25 0.5])) == single(exp([-1 -0.25 0.5]));
