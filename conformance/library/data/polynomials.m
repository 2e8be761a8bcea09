%% polyval and polyvalm
r1 = polyval([1 2 3], 2);
r2 = polyval([1; 2; 3], [1 2; 3 4]);
r3 = polyval([], [1 2]);
r4 = polyval([1 2], []);
r5 = polyval(3, [NaN Inf]);
r6 = polyval([1i 2], 0:2);
r7 = polyval(single([1 2]), 3);
r8 = polyval([1 2], 1:3, [], [2 4]);
r9 = polyvalm([1 2 3], [1 2; 3 4]);
r10 = polyvalm([], eye(2));
try, polyval([1 2; 3 4], 1); catch e11, end
try, polyval([1 2], int8(1)); catch e12, end
try, polyvalm(1, [1 2]); catch e13, end

%% polyfit
%! tolerance 1e-11: least squares rounds by the order of its sums
x = 0:5; y = [1 2.2 4.9 10.3 17 25.5];
r1 = polyfit(x, y, 2);
[r2, s2] = polyfit(x', y', 1);
[r3, s3, t3] = polyfit(x, y, 3);
[r4, s4] = polyfit(x, y, logical([1 0 1]));
r5 = polyfit(x, y, 0);
r6 = polyfit(1:2, [1 3], 3);
[r7, s7] = polyval(r3, [1 2], s3, t3);
try, polyfit(1:2, 1:3, 1); catch e8, end
try, polyfit(1:3, 1:3, -1); catch e9, end

%% roots, poly and compan
r1 = roots([1 -6 11 -6]);
r2 = roots([1 0 1]);
r3 = roots([0 1 2 0 0]);
r4 = roots([1 2 3 4 5]);
r5 = roots([1 1i]);
r6 = roots([]);
r7 = roots(1);
r8 = roots([0 0]);
r9 = roots(single([1 -3 2]));
r10 = poly([1 2 3]);
r11 = poly([1+2i 1-2i 3]);
r12 = poly([1 2; 3 4]);
r13 = poly([]);
r14 = poly(1i);
r15 = compan([2 4 6 8]);
r16 = compan(1);
try, roots([1 NaN]); catch e17, end
try, poly(ones(2, 3)); catch e18, end

%% polyder, polyint, polyreduce, polygcd and polyaffine
r1 = polyder([1 2 3]);
r2 = polyder([1; 2; 3]);
r3 = polyder(1);
r4 = polyder([1 2], [3 4]);
[r5, s5] = polyder([1 0], [2 4 2]);
[r6, s6] = polyder([1 2], [1 2]);
[r7, s7] = polyder([1 3], [1 0 1]);
r8 = polyint([3 2 1]);
r9 = polyint([1; 2], 5);
r10 = polyint([]);
r11 = polyreduce([0 0 1 0]);
r12 = polyreduce([0 0]);
r13 = polygcd(poly(1:4), poly(3:6));
r14 = polygcd([1 1], [1 2]);
r15 = polyaffine([1 2 4], [1 2]);
try, polyder([]); catch e16, end

%% conv and deconv
r1 = conv([1 2 3], [1 1]);
r2 = conv([1 2], [1; 2]);
r3 = conv([1 2 3], [1; 2]);
r4 = conv([1; 2], [1 2 3], 'same');
r5 = conv(1:5, [1 1 1 1], 'same');
r6 = conv(1:5, [1 2], 'valid');
r7 = conv([1; 2], 1:3, 'valid');
r8 = conv(int8([1 2]), [1i 2]);
r9 = conv(single(2), [1; 2]);
[r10, s10] = deconv([1 3 3], [1 1]);
[r11, s11] = deconv([2; 3; 3; 1], [2 1]);
[r12, s12] = deconv([1 2], [1 2 3]);
[r13, s13] = deconv([2 4], 2);
try, conv([], 1); catch e14, end
try, conv(1, 1, 'x'); catch e15, end
try, deconv([1 2], [0 1]); catch e16, end

%% residue and mpoles
%! tolerance 1e-7: repeated roots are found to half the digits
[r1, s1, t1, u1] = residue([1 1 1], [1 -5 8 -4]);
[r2, s2, t2, u2] = residue(1, [1 3 2]);
[r3, s3, t3, u3] = residue([1 0 0 1], [1 3 2]);
[r4, s4, t4, u4] = residue([1 2], [1 2 5]);
[r5, s5, t5] = residue(1, [1 1 0]);
[r6, s6] = residue([-2; 7; 3], [2; 2; 1], [1 0]);
[r7, s7] = residue([7; 3; -2], [2; 1; 2], [1 0], [2; 1; 1]);
[r8, s8] = residue([1; -1], [-1; -2], []);
[r9, s9] = mpoles([2 3 1 1 2]);
[r10, s10] = mpoles([2 3 1 1 2], [], false);

%% polyout
polyout([1 -2 0 3.14159265]); polyout([-1 2i 0], 'x'); text = polyout([2 1]);

%% mkpp, unmkpp, ppval, ppder and ppint
pp = mkpp([0 1 3], [1 2 3; -1 0 4]); two = mkpp(0:2, reshape(1:12, 4, 3), 2);
r1 = ppval(pp, [-1 0 0.5; 1 3 4]);
[r2, s2, t2, u2, v2] = unmkpp(two);
r3 = ppval(two, [0.5; 1.5; 2]);
r4 = ppval(two, [0 1; 2 3]);
r5 = ppder(pp);
r6 = ppder(two, 2);
r7 = ppder(pp, 5);
r8 = ppint(pp);
r9 = ppint(two, [1; 2]);
r10 = ppval(pp, []);
try, ppval(1, 1); catch e11, end

%% spline
x = [0 1 2.5 3 5]; y = [1 3 2 -1 4];
r1 = spline(x, y);
r2 = spline(x, y, [-1 0.5; 2 6]);
r3 = spline(x, [0 y 1]);
r4 = spline(x, [y; y .^ 2], [0.5 4 4.5]);
r5 = spline(1:2, [1 2]);
r6 = spline(1:3, [1 2 5]);
r7 = spline(1:2, [0 1 2 0]);
r8 = spline([3 1 2 4], [1 2 5 7], 2.5);
r9 = spline(1:4, [1 2 NaN 7], 2.5);
r10 = spline(x, y * 1i + 1, 2);

%% pchip
x = [0 1 2.5 3 5]; y = [1 3 3.5 -1 4];
r1 = pchip(x, y);
r2 = pchip(x, y, [-1 0.5 2 6]);
r3 = pchip(x, [y; y .^ 2], [0.5 4 4.5]);
r4 = pchip(1:2, [1 2]);
r5 = pchip(3:-1:1, [1 2 5], 1.5);
r6 = pchip(1:4, [0 0 1 1], 1:0.5:4);
try, pchip([1 3 2], 1:3); catch e7, end

%% interp1
x = [0 1 2.5 3 5]; y = [1 3 2 -1 4]; at = [-1 0 0.5 1 2.75 4.2 5 6];
for method = {'linear', 'nearest', 'previous', 'next', 'pchip', 'cubic', 'spline'}
  inside.(method{1}) = interp1(x, y, at, method{1});
  beyond.(method{1}) = interp1(x, y, at', method{1}, 'extrap');
  backwards.(method{1}) = interp1(fliplr(x), y, at, method{1}, 0);
  curves.(method{1}) = interp1(x, y, method{1}, 'pp');
end

%% interp1 with other shapes
Y = [1 2; 2 3; 5 7];
r1 = interp1([2 4 8], 1.5);
r2 = interp1(1:3, Y, [1.5 2.5 3]);
r3 = interp1(1:3, Y, [1.5 2.5; 2 3]);
r4 = interp1(1:3, Y, 2.5, 'spline');
r5 = ppval(interp1(1:3, Y, 'pp'), [1.5 2 3]);
r6 = interp1([3 1 2], [1 2 5], 1.5);
r7 = interp1([1 2 2 3], 1:4, 2);
r8 = interp1([1 2 2 3], 1:4, 2, 'left');
r9 = interp1(1:2, 1:2, []);
r10 = interp1(1:2, single([1 2]), 1.5);
r11 = isna(interp1(1:2, 1:2, 5));
r12 = interp1(1:2, 1:2, [0 NaN], 7);
r13 = interp1(1:3, [1 4 9], 2.5, '*linear');
r14 = interp1(1:2, [1i 2], 1.5);
try, interp1(1, 1, 1); catch e15, end
try, interp1(1:2, 1:2, 1, 'x'); catch e16, end
try, interp1([1 2 2 3], 1:4, 2, 'spline'); catch e17, end

%% interp2
Z = magic(4); Z(2, 3) = 1; [X, Y] = meshgrid([0 1 3 4], 2:2:8);
r1 = interp2(Z);
r2 = interp2([1 2; 3 5], 2);
r3 = interp2(Z, [1.2 3.5], [1.7 2.2]);
r4 = interp2(Z, [1.2 3.5 9], [1.7; 2.2]);
r5 = interp2(X, Y, Z, [0.5 2], [3 7.5]);
r6 = interp2([0 1 3 4], 8:-2:2, Z, 2, 3);
r7 = interp2(Z, [1.5 0], [2.4 1], 'nearest', -1);
r8 = interp2(Z, [1.2 3.5], [1.7 2.2], 'cubic');
r9 = interp2(Z, [1.2 3.5], [1.7 2.2], 'pchip');
r10 = interp2(X, Y, Z, [0.5 2], [3; 7.5], 'pchip');
r11 = interp2(Z, [0 1.2 3.5], [1.7; 2.2], 'spline');
r12 = interp2(magic(3), 1, 'spline');
try, interp2([1 2], 1, 1); catch e13, end
try, interp2(1:3, 1:2, eye(2), 1, 1); catch e14, end

%% interpn and interp3
V = reshape(mod((1:24) * 7, 11), 2, 3, 4); [X, Y, Z] = meshgrid([0 1 3], [1 2], 1:4);
r1 = interpn(V, [1.5 1], [2.2 3], [3.7 9]);
r2 = interpn(magic(3));
r3 = interpn(1:3, [0 2 3], magic(3), [1.5 2], [1; 2.5; 3]);
r4 = interpn(V, 1.5, 2.2, 3.7, 'nearest');
r5 = interp3(V, 2.5, 1.2, 3.5);
r6 = interp3(X, Y, Z, V, [0.5 9], [1.5 1], [2.5 1], 'linear', 0);
r7 = interp3(V, 1);
r8 = interp3(V, [1.5 2.5], [1; 1.5; 2], 2);

%% mpoles measures the distance to a pole at zero absolutely
[a, ia] = mpoles([0 -0.1 0.3], 0.29); [b, ib] = mpoles([0 -0.1 0.3], 0.31); [c, ic] = mpoles([0 0 0.01 0], 0.1, false);

%% residue keeps a small pole apart from zero
%! differs: Octave takes them for one double pole
%! tolerance 1e-11: the poles are close
[r, p] = residue(1, [1 1e-4 0]);
%! expect
r = [-1e4; 1e4]; p = [-1e-4; 0];

%% residue drops a leading coefficient that is only rounding
%! differs: whether it is exactly zero depends on the order of a sum
b = residue([0.1; 0.2; -0.3], [-1; -2; -3], []);
%! expect
b = [0.4 0.6];

%% the later of interp1's options counts
a = interp1(1:3, [1 4 9], 5, 'extrap', 2); b = interp1([1 2 2 3], [1 4 5 9], 2, 'left', 'right');
c = interp1([1 2 2 3], [1 4 5 9], 2, '-left');

%% a starred method of interp1 reads uneven points as they are
%! differs: Octave takes them for evenly spaced
a = interp1([1 2 4], [1 4 9], 3, '*linear');
%! expect
a = interp1([1 2 4], [1 4 9], 3, 'linear');

%% outside a grid, both parts of complex data are missing
z = [interp1([1 2] * i, 5), interp2(magic(3) * i, 0, 0), interpn(magic(3) * i, 0, 0)];
a = isna([real(z), imag(z)]); clear z

%% methods and options that interpolation lacks in Octave too
try, interp2(magic(3), 0, 0, 'linear', 'extrap'); catch e1, end
try, interpn(magic(3), 1.5, 1.5, 'cubic'); catch e2, end
try, griddata([0 1 0], [0 0 1], [1 2 3], 0.2, 0.2, 'cubic'); catch e3, end
try, griddata([0 1 0], [0 0 1], [1 2 3], 0.2, 0.2, 'foo'); catch e4, end

%% options for Qhull, and points in a line
a = convhull([0 1 1 0 0.5], [0 0 1 1 0.5], {'Qt'}); b = sort(delaunay([0 1 0], [0 0 1], []));
c = isempty(delaunay(0:2, 0:2)); d = griddata([0 1 0], [0 0 1], [1 2 3], 0.2, 0.2, []);
e = griddata(0:2, 0:2, 1:3, 0.4, 0.4, 'nearest');

%% splines in three dimensions
v = reshape(sin(1:120), 4, 5, 6);
a = interpn(v, [1.5 3.25], [2.5 4.5], [1.25 5.5], "spline");
b = interp3(v(1:3, 1:3, 1:4), "spline");

%% residue with coefficients of very different sizes
[b, a] = residue([1e16 1e9 1], [-1e14 -1e7 -2], []);

%% the class of multiplicities
[a, b] = mpoles(single([2 2 5]));

%% polyfit with more free terms than points
warning("off", "all");
p = polyfit([1 2], [4 7], logical([1 1 0 1]));
