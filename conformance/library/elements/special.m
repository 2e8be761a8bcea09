% Special functions.

%% gamma
r1 = gamma(5);
r2 = gamma(0.5);
r3 = gamma([-1.5 0.1 3 20]);
r4 = gamma([-1 -0 0 -Inf NaN 172 Inf]);
r5 = gamma(-2);
r6 = gamma(single(4.5));

%% refused: gamma(1i)
r1 = gamma(1i);

%% gammaln
r1 = gammaln([0.5 1 100]);
r2 = gammaln([-1 -0.5 -1.5 0 -Inf Inf NaN]);
r3 = lgamma(single(3));

%% erf
r1 = erf(0.5);
r2 = erf([-2 0 0.1 3]);
r3 = erf([Inf -Inf NaN]);
r4 = erf(1+2i);
r5 = erf(single(0.5));

%% erfc
r1 = erfc(0.5);
r2 = erfc([-2 0 0.1 3]);
r3 = erfc([Inf -Inf NaN]);
r4 = erfc(1+2i);
r5 = erfc(single(0.5));

%% erfcx
r1 = erfcx(0.5);
r2 = erfcx([-2 0 0.1 3]);
r3 = erfcx([Inf -Inf NaN]);
r4 = erfcx(1+2i);
r5 = erfcx(single(0.5));

%% erfi
r1 = erfi(0.5);
r2 = erfi([-2 0 0.1 3]);
r3 = erfi([Inf -Inf NaN]);
r4 = erfi(1+2i);
r5 = erfi(single(0.5));

%% dawson
r1 = dawson(0.5);
r2 = dawson([-2 0 0.1 3]);
r3 = dawson([Inf -Inf NaN]);
r4 = dawson(1+2i);
r5 = dawson(single(0.5));

%% erfinv
r1 = erfinv([-1 -0.5 0 0.3 1 1.5 2 3]);
r2 = erfinv(single(0.5));

%% refused: erfinv(1i)
r1 = erfinv(1i);

%% erfcinv
r1 = erfcinv([-1 -0.5 0 0.3 1 1.5 2 3]);
r2 = erfcinv(single(0.5));

%% refused: erfcinv(1i)
r1 = erfcinv(1i);

%% psi
r1 = psi([0.5 1 10 -0.5]);
r2 = psi([0 -1]);
r3 = psi(1+2i);
r4 = psi(2, [0.5 3]);
r5 = psi(single(2));

%% refused: psi(1, -1)
r1 = psi(1, -1);

%% refused: psi(-1, 1)
r1 = psi(-1, 1);

%% refused: psi(int8(1))
r1 = psi(int8(1));

%% beta
r1 = beta(2, 3);
r2 = beta([1 2; 3 4], 0.5);
r3 = beta(-0.5, 2);
r4 = beta(single(2), 3);

%% refused: beta([1 2], [1; 2])
r1 = beta([1 2], [1; 2]);

%% refused: beta([1 2], [1 2 3])
r1 = beta([1 2], [1 2 3]);

%% refused: beta(1i, 1)
r1 = beta(1i, 1);

%% betaln
r1 = betaln(2, 3);
r2 = betaln([1 2; 3 4], 0.5);
r3 = betaln(-0.5, 2);
r4 = betaln(single(2), 3);
r5 = betaln([1 2], [1; 2]);

%% refused: betaln([1 2], [1 2 3])
r1 = betaln([1 2], [1 2 3]);

%% refused: betaln(1i, 1)
r1 = betaln(1i, 1);

%% betainc
r1 = betainc([0 0.2 0.9 1], 2, 3);
r2 = betainc(0.3, [1 2], 0.5, "upper");
r3 = betainc(single(0.5), 1, 2);

%% refused: betainc(2, 1, 1)
r1 = betainc(2, 1, 1);

%% refused: betainc(0.5, 0, 1)
r1 = betainc(0.5, 0, 1);

%% refused: betainc(0.5, 1, 1, "middle")
r1 = betainc(0.5, 1, 1, "middle");

%% betaincinv
r1 = betaincinv([0 0.2 0.9 1], 2, 3);
r2 = betaincinv(0.3, [1 2], 0.5, "upper");
r3 = betaincinv(single(0.5), 1, 2);

%% refused: betaincinv(2, 1, 1)
r1 = betaincinv(2, 1, 1);

%% refused: betaincinv(0.5, 0, 1)
r1 = betaincinv(0.5, 0, 1);

%% refused: betaincinv(0.5, 1, 1, "middle")
r1 = betaincinv(0.5, 1, 1, "middle");

%% gammainc
r1 = gammainc([0 0.5 3 10], 2.5);
r2 = gammainc([0 1 0 Inf Inf 1], [0 0 1 1 Inf Inf]);
r3 = gammainc([-1 -3], 2);
r4 = gammainc(200, [10 201]);
r5 = gammainc([0 0.5 3 10], 2.5, "upper");
r6 = gammainc([0 1 0 Inf Inf 1], [0 0 1 1 Inf Inf], "upper");
r7 = gammainc([-1 -3], 2, "upper");
r8 = gammainc(200, [10 201], "upper");
r9 = gammainc([0 0.5 3 10], 2.5, "scaledlower");
r10 = gammainc([0 1 0 Inf Inf 1], [0 0 1 1 Inf Inf], "scaledlower");
r11 = gammainc([-1 -3], 2, "scaledlower");
r12 = gammainc(200, [10 201], "scaledlower");
r13 = gammainc([0 0.5 3 10], 2.5, "scaledupper");
r14 = gammainc([0 1 0 Inf Inf 1], [0 0 1 1 Inf Inf], "scaledupper");
r15 = gammainc([-1 -3], 2, "scaledupper");
r16 = gammainc(200, [10 201], "scaledupper");
r17 = gammainc(single(1), 2);
r18 = gammainc(-1, 0.5);

%% refused: gammainc(1, -1)
r1 = gammainc(1, -1);

%% refused: gammainc([1 2], [1 2 3])
r1 = gammainc([1 2], [1 2 3]);

%% gammaincinv
r1 = gammaincinv([0 0.2 0.9 1], 3);
r2 = gammaincinv(0.2, [0.5 4], "upper");

%% refused: gammaincinv([0 0.5 1], 0)
r1 = gammaincinv([0 0.5 1], 0);

%% refused: gammaincinv(2, 1)
r1 = gammaincinv(2, 1);

%% expint
r1 = expint([0.5 2 10]);
r2 = expint([-2 1]);
r3 = expint(0);
r4 = expint(Inf);
r5 = expint(-Inf);
r6 = expint([1+2i, -3-1i]);
r7 = expint(single(1));

%% refused: expint("a")
r1 = expint("a");

%% sinint
r1 = sinint([0.5 2 10]);
r2 = sinint([-2 1]);
r3 = sinint(0);
r4 = sinint(Inf);
r5 = sinint(-Inf);
r6 = sinint([1+2i, -3-1i]);
r7 = sinint(single(1));

%% refused: sinint("a")
r1 = sinint("a");

%% cosint
r1 = cosint([0.5 2 10]);
r2 = cosint([-2 1]);
r3 = cosint(0);
r4 = cosint(Inf);
r5 = cosint(-Inf);
r6 = cosint([1+2i, -3-1i]);
r7 = cosint(single(1));

%% refused: cosint("a")
r1 = cosint("a");

%% bincoeff
r1 = bincoeff(5, 0:6);
r2 = bincoeff([-2 0.5 -0.5], 3);
r3 = bincoeff(4, [-1 1.5]);
r4 = bincoeff(50, 25);
r5 = bincoeff(-3, 2);

%% besselj
r1 = besselj(0, [0.5 2 10]);
r2 = besselj([0 1 2.5], [1; 3]);
r3 = besselj(1, 2+1i);
r4 = besselj([1 0.5 -1.5], -2);
r5 = besselj([0 1 -1 0.5 -0.5], 0);
r6 = besselj(1, [2 -2 1+1i], 1);
r7 = besselj(1, single(2));
[r8, r9] = besselj(1, 2);

%% refused: besselj([1 2], [1 2 3])
r1 = besselj([1 2], [1 2 3]);

%% bessely
r1 = bessely(0, [0.5 2 10]);
r2 = bessely([0 1 2.5], [1; 3]);
r3 = bessely(1, 2+1i);
r4 = bessely([1 0.5 -1.5], -2);
r5 = bessely([0 1 -1 0.5 -0.5], 0);
r6 = bessely(1, [2 -2 1+1i], 1);
r7 = bessely(1, single(2));
[r8, r9] = bessely(1, 2);

%% refused: bessely([1 2], [1 2 3])
r1 = bessely([1 2], [1 2 3]);

%% besseli
r1 = besseli(0, [0.5 2 10]);
r2 = besseli([0 1 2.5], [1; 3]);
r3 = besseli(1, 2+1i);
r4 = besseli([1 0.5 -1.5], -2);
r5 = besseli([0 1 -1 0.5 -0.5], 0);
r6 = besseli(1, [2 -2 1+1i], 1);
r7 = besseli(1, single(2));
[r8, r9] = besseli(1, 2);

%% refused: besseli([1 2], [1 2 3])
r1 = besseli([1 2], [1 2 3]);

%% besselk
r1 = besselk(0, [0.5 2 10]);
r2 = besselk([0 1 2.5], [1; 3]);
r3 = besselk(1, 2+1i);
r4 = besselk([1 0.5 -1.5], -2);
r5 = besselk([0 1 -1 0.5 -0.5], 0);
r6 = besselk(1, [2 -2 1+1i], 1);
r7 = besselk(1, single(2));
[r8, r9] = besselk(1, 2);

%% refused: besselk([1 2], [1 2 3])
r1 = besselk([1 2], [1 2 3]);

%% besselh
r1 = besselh(0, [0.5 2 10]);
r2 = besselh([0 1 2.5], [1; 3]);
r3 = besselh(1, 2+1i);
r4 = besselh([1 0.5 -1.5], -2);
r5 = besselh([0 1 -1 0.5 -0.5], 0);
r6 = besselh(1, single(2));
[r7, r8] = besselh(1, 2);

%% refused: besselh([1 2], [1 2 3])
r1 = besselh([1 2], [1 2 3]);

%% besselh of either kind
r1 = besselh(1, 2, [1 2]);
r2 = besselh(1, 2, 3, true);
r3 = besselh(1, 1, 3, true);

%% refused: besselh(1, 3, 2)
r1 = besselh(1, 3, 2);

%% airy
r1 = airy([-2 0 1]);
r2 = airy(0, [-1 2]);
r3 = airy(0, [-1 2 1+1i], 1);
r4 = airy(1, [-1 2]);
r5 = airy(1, [-1 2 1+1i], 1);
r6 = airy(2, [-1 2]);
r7 = airy(2, [-1 2 1+1i], 1);
r8 = airy(3, [-1 2]);
r9 = airy(3, [-1 2 1+1i], 1);

%% refused: airy(4, 1)
r1 = airy(4, 1);

%% ellipke
[r1, r2] = ellipke([0 0.5 1 -1 -Inf]);

%% refused: ellipke(2)
r1 = ellipke(2);

%% ellipj
[r1, r2, r3] = ellipj([0.2 1 3], 0.7);
[r4, r5, r6] = ellipj([1; 2], [0 0.5 1]);
[r7, r8, r9] = ellipj(0.3+0.4i, 0.2);

%% legendre
r1 = legendre(0, [0 0.5]);
r2 = legendre(3, [-1 0 0.5 1]);
r3 = legendre(3, [0.2; 0.5], "sch");
r4 = legendre(4, 0.3, "norm");
r5 = legendre(2, [0 0.1; 0.2 0.3]);
r6 = legendre(0, [0 0.1; 0.2 0.3]);
r7 = legendre(150, 0)(end);

%% refused: legendre(2, 2)
r1 = legendre(2, 2);

%% refused: legendre(-1, 0)
r1 = legendre(-1, 0);

%% integrals on the branch cut
r1 = cosint(complex(-2, -0));
r2 = cosint(-0);
r3 = expint(complex(-2, -0));

%% ellipke stops at its tolerance, and any number scales airy
[k, e] = ellipke([0 0.5 1], 0.1); a = airy(0, 1, 2);

%% rat of complex numbers with a part that is zero
a = rat(1i); b = rat(complex(Inf, 0)); [n, d] = rat(complex(1, 0));

%% scaled incomplete gamma functions at infinity and far out
a = gammainc([3 Inf], [Inf 3], "scaledlower");
b = gammainc([3 Inf], [Inf 3], "scaledupper");
c = gammainc([60 900 1e6], [2.5 3 10], "scaledupper");

%% the sine and cosine integrals at zero
a = 1 / sinint(-0);
b = cosint([0 2i]);
