%% runs and spacing
[a, b] = runlength([2 2 0 4 4 4]); [c, d] = isuniform(0:0.1:1); [e, f] = isuniform([1 2 4]); g = isuniform(1);

%% smooth3 and sombrero
V = reshape(sin(1:60), 3, 4, 5); a = smooth3(V); b = smooth3(V, 'gaussian', [3 1 5], 0.8); [x, y, z] = sombrero(5);

%% time series
x = sin((1:20)' .^ 1.5); a = sinewave(5, 4, 1); b = spencer([x, 2 * x]); c = hurst([x, cumsum(x)]); d = fractdiff(x, 0.4);
e = autoreg_matrix(x(1:4), 2); [f, v] = yulewalker([4; 2; 1; 0.3]); [num, den] = padecoef(0.1, 3);

%% splinefit and ppjumps
%! tolerance 1e-10: the basis differs
x = (0:40) .^ 1.1 / 9; y = sin(x) + 0.1 * cos(17 * x);
a = splinefit(x, y, [0 2 3 7]); b = splinefit(x, [y; x], 3, 'order', 2); c = splinefit(x, y, 0:1.5:6, 'periodic', true);
d = ppjumps(mkpp([0 1 3 4], [1 0; 2 5; 1 1]));

%% names in structs and formulas
a = namedargs2cell(struct('a', 1, 'b', 'c')); b = symvar('a * x + sin(y) + pi + foo(2) + 1e3');

%% calendars and strptime
a = calendar(2000, 2); b = calendar(730000);
calendar(1999, 12)
[c, n] = strptime('2020-03-04 05:06:07 x', '%F %T'); c = rmfield(c, {'zone', 'gmtoff'}); [~, m] = strptime('x', '%Y');
d = rmfield(strptime('10:20', '%H:%M'), {'zone', 'gmtoff'});

%% settings read back
old = svd_driver('gesdd'); a = svd_driver(old); b = beep_on_error(); c = [isieee(), isstudent(), isjava(1), stdin()];

%% fractdiff remembers the whole series
%! differs: Octave drops all but the last hundred values
d = fractdiff([1; zeros(149, 1)], 0.5)(end);
%! expect
d = prod(((1:149) - 1.5) ./ (1:149));
