% Trigonometric functions and coordinates.

%% sin
r1 = sin(0.5);
r2 = sin(2);
r3 = sin([-2 -1 0 0.3 1 2]);
r4 = sin([Inf -Inf NaN]);
r5 = sin([1+2i, -0.5-1i, 2]);
r6 = sin(single([0.5 3]));
r7 = sin(int8(1));

%% cos
r1 = cos(0.5);
r2 = cos(2);
r3 = cos([-2 -1 0 0.3 1 2]);
r4 = cos([Inf -Inf NaN]);
r5 = cos([1+2i, -0.5-1i, 2]);
r6 = cos(single([0.5 3]));
r7 = cos(int8(1));

%% tan
r1 = tan(0.5);
r2 = tan(2);
r3 = tan([-2 -1 0 0.3 1 2]);
r4 = tan([Inf -Inf NaN]);
r5 = tan([1+2i, -0.5-1i, 2]);
r6 = tan(single([0.5 3]));
r7 = tan(int8(1));

%% asin
r1 = asin(0.5);
r2 = asin(2);
r3 = asin([-2 -1 0 0.3 1 2]);
r4 = asin([Inf -Inf NaN]);
r5 = asin([1+2i, -0.5-1i, 2]);
r6 = asin(single([0.5 3]));
r7 = asin(int8(1));

%% acos
r1 = acos(0.5);
r2 = acos(2);
r3 = acos([-2 -1 0 0.3 1 2]);
r4 = acos([Inf -Inf NaN]);
r5 = acos([1+2i, -0.5-1i, 2]);
r6 = acos(single([0.5 3]));
r7 = acos(int8(1));

%% atan
r1 = atan(0.5);
r2 = atan(2);
r3 = atan([-2 -1 0 0.3 1 2]);
r4 = atan([Inf -Inf NaN]);
r5 = atan([1+2i, -0.5-1i, 2]);
r6 = atan(single([0.5 3]));
r7 = atan(int8(1));

%% sinh
r1 = sinh(0.5);
r2 = sinh(2);
r3 = sinh([-2 -1 0 0.3 1 2]);
r4 = sinh([Inf -Inf NaN]);
r5 = sinh([1+2i, -0.5-1i, 2]);
r6 = sinh(single([0.5 3]));
r7 = sinh(int8(1));

%% cosh
r1 = cosh(0.5);
r2 = cosh(2);
r3 = cosh([-2 -1 0 0.3 1 2]);
r4 = cosh([Inf -Inf NaN]);
r5 = cosh([1+2i, -0.5-1i, 2]);
r6 = cosh(single([0.5 3]));
r7 = cosh(int8(1));

%% tanh
r1 = tanh(0.5);
r2 = tanh(2);
r3 = tanh([-2 -1 0 0.3 1 2]);
r4 = tanh([Inf -Inf NaN]);
r5 = tanh([1+2i, -0.5-1i, 2]);
r6 = tanh(single([0.5 3]));
r7 = tanh(int8(1));

%% asinh
r1 = asinh(0.5);
r2 = asinh(2);
r3 = asinh([-2 -1 0 0.3 1 2]);
r4 = asinh([Inf -Inf NaN]);
r5 = asinh([1+2i, -0.5-1i, 2]);
r6 = asinh(single([0.5 3]));
r7 = asinh(int8(1));

%% acosh
r1 = acosh(0.5);
r2 = acosh(2);
r3 = acosh([-2 -1 0 0.3 1 2]);
r4 = acosh([Inf -Inf NaN]);
r5 = acosh([1+2i, -0.5-1i, 2]);
r6 = acosh(single([0.5 3]));
r7 = acosh(int8(1));

%% atanh
r1 = atanh(0.5);
r2 = atanh(2);
r3 = atanh([-2 -1 0 0.3 1 2]);
r4 = atanh([Inf -Inf NaN]);
r5 = atanh([1+2i, -0.5-1i, 2]);
r6 = atanh(single([0.5 3]));
r7 = atanh(int8(1));

%% sec
r1 = sec([-2 -0.5 0.3 1 2]);
r2 = sec(0);
r3 = sec(1+2i);
r4 = sec(single(3));

%% csc
r1 = csc([-2 -0.5 0.3 1 2]);
r2 = csc(0);
r3 = csc(1+2i);
r4 = csc(single(3));

%% cot
r1 = cot([-2 -0.5 0.3 1 2]);
r2 = cot(0);
r3 = cot(1+2i);
r4 = cot(single(3));

%% asec
r1 = asec([-2 -0.5 0.3 1 2]);
r2 = asec(0);
r3 = asec(1+2i);
r4 = asec(single(3));

%% acsc
r1 = acsc([-2 -0.5 0.3 1 2]);
r2 = acsc(0);
r3 = acsc(1+2i);
r4 = acsc(single(3));

%% acot
r1 = acot([-2 -0.5 0.3 1 2]);
r2 = acot(0);
r3 = acot(1+2i);
r4 = acot(single(3));

%% sech
r1 = sech([-2 -0.5 0.3 1 2]);
r2 = sech(0);
r3 = sech(1+2i);
r4 = sech(single(3));

%% csch
r1 = csch([-2 -0.5 0.3 1 2]);
r2 = csch(0);
r3 = csch(1+2i);
r4 = csch(single(3));

%% coth
r1 = coth([-2 -0.5 0.3 1 2]);
r2 = coth(0);
r3 = coth(1+2i);
r4 = coth(single(3));

%% asech
r1 = asech([-2 -0.5 0.3 1 2]);
r2 = asech(0);
r3 = asech(1+2i);
r4 = asech(single(3));

%% acsch
r1 = acsch([-2 -0.5 0.3 1 2]);
r2 = acsch(0);
r3 = acsch(1+2i);
r4 = acsch(single(3));

%% acoth
r1 = acoth([-2 -0.5 0.3 1 2]);
r2 = acoth(0);
r3 = acoth(1+2i);
r4 = acoth(single(3));

%% asind
r1 = asind([-2 -0.5 0.3 1 2]);
r2 = asind(0);
r3 = asind(1+2i);
r4 = asind(single(3));

%% acosd
r1 = acosd([-2 -0.5 0.3 1 2]);
r2 = acosd(0);
r3 = acosd(1+2i);
r4 = acosd(single(3));

%% atand
r1 = atand([-2 -0.5 0.3 1 2]);
r2 = atand(0);
r3 = atand(1+2i);
r4 = atand(single(3));

%% asecd
r1 = asecd([-2 -0.5 0.3 1 2]);
r2 = asecd(0);
r3 = asecd(1+2i);
r4 = asecd(single(3));

%% acscd
r1 = acscd([-2 -0.5 0.3 1 2]);
r2 = acscd(0);
r3 = acscd(1+2i);
r4 = acscd(single(3));

%% acotd
r1 = acotd([-2 -0.5 0.3 1 2]);
r2 = acotd(0);
r3 = acotd(1+2i);
r4 = acotd(single(3));

%% sinc
r1 = sinc([-2 -0.5 0.3 1 2]);
r2 = sinc(0);
r3 = sinc(1+2i);
r4 = sinc(single(3));

%% sind
r1 = sind(-360:90:360);
r2 = sind([30 45 -100 1e-10 765]);
r3 = sind(single(60));
r4 = sind([Inf NaN]);
r5 = sind(10+20i);

%% cosd
r1 = cosd(-360:90:360);
r2 = cosd([30 45 -100 1e-10 765]);
r3 = cosd(single(60));
r4 = cosd([Inf NaN]);
r5 = cosd(10+20i);

%% tand
r1 = tand(-360:90:360);
r2 = tand([30 45 -100 1e-10 765]);
r3 = tand(single(60));
r4 = tand([Inf NaN]);
r5 = tand(10+20i);

%% secd
r1 = secd(-360:90:360);
r2 = secd([30 45 -100 1e-10 765]);
r3 = secd(single(60));
r4 = secd([Inf NaN]);
r5 = secd(10+20i);

%% cscd
r1 = cscd(-360:90:360);
r2 = cscd([30 45 -100 1e-10 765]);
r3 = cscd(single(60));
r4 = cscd([Inf NaN]);
r5 = cscd(10+20i);

%% cotd
r1 = cotd(-360:90:360);
r2 = cotd([30 45 -100 1e-10 765]);
r3 = cotd(single(60));
r4 = cotd([Inf NaN]);
r5 = cotd(10+20i);

%% sinpi
r1 = sinpi(-2:0.25:2);
r2 = sinpi(1e10 + 0.5);
r3 = sinpi(single(0.1));

%% cospi
r1 = cospi(-2:0.25:2);
r2 = cospi(1e10 + 0.5);
r3 = cospi(single(0.1));

%% refused: sind("a")
r1 = sind("a");

%% refused: sec({1})
%! any message
r1 = sec({1});

%% atan2
r1 = atan2(1, -1);
r2 = atan2([0 -0 1], [-1; 0]);
r3 = atan2(single(1), 2);
r4 = atan2(int8(1), 2);
r5 = atan2d([1 -1], -1);

%% refused: atan2(true, 1)
r1 = atan2(true, 1);

%% refused: atan2(1i, 1)
r1 = atan2(1i, 1);

%% refused: atan2([1 2], [1 2 3])
r1 = atan2([1 2], [1 2 3]);

%% deg2rad
r1 = deg2rad(90);
r2 = deg2rad([1 2; 3 4]);
r3 = deg2rad(single(45));

%% refused: deg2rad(int8(1))
r1 = deg2rad(int8(1));

%% rad2deg
r1 = rad2deg(90);
r2 = rad2deg([1 2; 3 4]);
r3 = rad2deg(single(45));

%% refused: rad2deg(int8(1))
r1 = rad2deg(int8(1));

%% cart2pol
[r1, r2] = cart2pol([1 0 -1], [1 2 0]);
[r3, r4, r5] = cart2pol([1; 2], 3, 4);
[r6, r7] = cart2pol([1 2; 3 4]);
[r8, r9, r10] = cart2pol([1 2 3; 4 5 6]);
r11 = cart2pol(1, 2);

%% refused: cart2pol([1 2], [1 2 3])
r1 = cart2pol([1 2], [1 2 3]);

%% refused: cart2pol(ones(2, 4))
r1 = cart2pol(ones(2, 4));

%% pol2cart
[r1, r2] = pol2cart([1 0 -1], [1 2 0]);
[r3, r4, r5] = pol2cart([1; 2], 3, 4);
[r6, r7] = pol2cart([1 2; 3 4]);
[r8, r9, r10] = pol2cart([1 2 3; 4 5 6]);
r11 = pol2cart(1, 2);

%% refused: pol2cart([1 2], [1 2 3])
r1 = pol2cart([1 2], [1 2 3]);

%% refused: pol2cart(ones(2, 4))
%! any message
r1 = pol2cart(ones(2, 4));

%% cart2sph
[r1, r2, r3] = cart2sph([1 0 -1], [1 2 0], 2);
[r4, r5, r6] = cart2sph([1 2 3; 4 5 6]);

%% refused: cart2sph(1, 2)
%! any message
r1 = cart2sph(1, 2);

%% sph2cart
[r1, r2, r3] = sph2cart([1 0 -1], [1 2 0], 2);
[r4, r5, r6] = sph2cart([1 2 3; 4 5 6]);

%% refused: sph2cart(1, 2)
%! any message
r1 = sph2cart(1, 2);

%% rotx, roty and rotz
r1 = rotx(30);
r2 = roty(30);
r3 = rotz(-45);

%% sines of complex degrees are exact on the axes
a = real(sind(360 + 45i)) == 0;
b = cosd(1e9 + 30i);
