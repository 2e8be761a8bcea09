function [f, g] = bowl(x, k)
  if nargin < 2, k = 5; end
  f = (1 - x(1))^2 + k * (x(2) - x(1)^2)^2;
  g = [-2 * (1 - x(1)) - 4 * k * x(1) * (x(2) - x(1)^2); 2 * k * (x(2) - x(1)^2)];
end

%% optimset and optimget
a = optimset('GradObj', 'on', 'maxi', 400);
b = optimset(a, 'TolX', []);
c = optimset(a, optimset('MaxIter', [], 'TolFun', 1));
d = optimset('fminunc'); e = optimset(); f = fzero('defaults');
g = optimget(a, 'maxiter'); h = optimget(b, 'TolX', 7); i = optimget(a, 'Display');

%% optimset with a dangling name
%! any message
optimset('MaxIter', 1, 'TolX')

%% fminunc with a gradient
%! tolerance 1e-9: the model's factor is updated in another order
%! absolute 1e-12: the gradient is near zero
[x, f, info, output, g, H] = fminunc(@bowl, [0; 0], optimset('GradObj', 'on', 'MaxIter', 9));

%% fminunc by name, from a row
%! tolerance 1e-6: finite differences magnify rounding
[x, ~, info] = fminunc('bowl', [0 0]);

%% a numeric option as text is read as a number
%! differs: Octave takes the character codes
[~, ~, ~, output] = fminunc(@(x) -x, 1, optimset('MaxIter', '60', 'TolFun', 0));
%! expect
[~, ~, ~, output] = fminunc(@(x) -x, 1, optimset('MaxIter', 60, 'TolFun', 0));

%% fminunc asks for one output or two
function [f, g] = counted(x)
  printf('%d', nargout); f = (x - 2)^2; g = 2 * (x - 2);
end
x = fminunc(@(t) counted(t), 0, optimset('GradObj', 'on'));

%% fminunc checks values
fminunc(@(x) NaN, 0, optimset('FunValCheck', 'on'))

%% fzero in a bracket
%! absolute 1e-13: the value at a zero
[x, f, info, output] = fzero(@(x) x^3 - 2 * x - 5, [0 4]);

%% fzero from a start
a = fzero(@cos, 5); b = fzero('sin', 3); c = fzero(@(x) exp(x) - 2, 0); d = fzero(@(x) x, [0 1]);

%% fzero with a loose tolerance
[x, f, info, output] = fzero(@(x) x^2 - 2, [1 2], optimset('TolX', 1e-2, 'Display', 'iter'));
[y, ~, ~, other] = fzero(@(x) exp(x) - 5 * x^2, [2 9], optimset('TolX', 1e-3));

%% fzero at a limit and at a pole
[x, ~, info] = fzero(@(x) x^2 - 2, [1 2], optimset('MaxIter', 2));
[y, ~, pole] = fzero(@(x) 1 / (x - pi), [3 4]);

%% fzero without a change of sign
fzero(@(x) x^2 + 1, [0 1])

%% fminbnd
[x, f, info, output] = fminbnd(@cos, 0, 5);
[y, g] = fminbnd(@(x) abs(x - 1) + x^2 / 9, -4, 7, optimset('TolX', 1e-8));
z = fminbnd(@(x) x, 0, 1);

%% fminbnd prints its progress
fminbnd(@cos, 0, 5, optimset('Display', 'iter'));
fminbnd(@cos, 0, 5, optimset('MaxIter', 2));

%% fminbnd with its bounds reversed
fminbnd(@cos, 5, 0)

%% fminsearch
%! absolute 1e-13: the least value is zero
[x, f, flag, output] = fminsearch(@bowl, [0; 0]);
y = fminsearch(@(x) (x(1) - 5)^2 + (x(2) - 8)^4 + abs(x(3)), [1 2 3]);

%% fminsearch at its limits
[x, f, flag, output] = fminsearch(@bowl, [0 0], optimset('MaxIter', 5));
[y, ~, ~, other] = fminsearch(@bowl, [0 0], optimset('MaxFunEvals', 11));

%% fsolve
%! tolerance 1e-7: finite differences magnify rounding
%! absolute 1e-12: the residual is near zero
[x, f, info, output, J] = fsolve(@(x) [x(1)^2 - 2, x(2)^3 - x(1)], [1 1]);
[y, ~, ~, other] = fsolve(@(x) [10 * (x(2) - x(1)^2); 1 - x(1)], [-1.2; 1]);
[z, ~, fitted] = fsolve(@(p) p(1) * exp(p(2) * (0:4)) - [1 2.1 3.9 8.2 15.9], [1 1]);

%% fsolve with a Jacobian, and in complex numbers
%! tolerance 1e-6: complex equations are solved as real ones
function [f, J] = circle(x)
  f = [x' * x - 4; x(1) - x(2)]; J = [2 * x'; 1 -1];
end
[x, ~, info, output] = fsolve(@circle, [5; 1], optimset('Jacobian', 'on'));
z = fsolve(@(z) z^2 + 4, 1 + 1i, optimset('ComplexEqn', 'on'));

%% quad
[q, ier, count] = quad(@sqrt, 0, 1);
a = quad(@(x) exp(-x^2), -Inf, Inf); b = quad('sin', 0, pi); c = quad('x^2', 1, 0);
d = quad(@(x) abs(x - 1), 0, 3, [1e-9 1e-9], 1);

%% quadv
[q, count] = quadv(@sqrt, 0, 1); a = quadv(@sin, 0, pi);
b = quadv(@(x) [x x^2; 1 exp(x)], 0, 2, 1e-9); c = quadv(@(x, k) x^k, 0, 1, [], [], 7);

%% quadl
[q, count] = quadl(@sqrt, 0, 1); a = quadl(@sin, 0, pi);
b = quadl(@(x, k) 1 ./ (1 + k * x.^2), -3, 5, 1e-4, [], 25);

%% quadgk
%! tolerance 1e-9: both stop at their tolerance
a = quadgk(@(x) 1 ./ (1 + x), 0, 1); b = quadgk(@(x) 1 ./ sqrt(x), 0, 1);
c = quadgk(@(x) exp(-x.^2), -Inf, Inf); d = quadgk(@(x) exp(-x), 1, Inf, 'RelTol', 1e-9);
e = quadgk(@(z) 1 ./ z, 1, 1, 'Waypoints', [1i -1 -1i]); f = quadgk(@exp, 0, -Inf);

%% integral and quadcc
%! tolerance 1e-7: both stop at their tolerance
a = integral(@(x) x.^2 .* sin(x), 0, 10); b = integral(@log, 0, 1);
c = integral(@(x) exp(-x.^2), 0, Inf); d = integral(@(x) x * (1:3), 0, 1, 'ArrayValued', true);
e = quadcc(@(x) abs(x - 1), 0, 3, [], 1); f = integral(@(x) exp(1i * x), 0, 1);
g = integral(@(x) 1, 0, 2); h = integral(@sin, 2, 2); k = integral(@exp, -Inf, 0);

%% double and triple integrals
%! tolerance 1e-7: both stop at their tolerance
a = integral2(@(x, y) x .* y, 0, 1, 0, 2); b = integral2(@(x, y) exp(x + y), 0, 1, 0, @(x) 1 - x);
c = dblquad(@(x, y) sin(x) .* y, 0, pi, 0, 1); d = quad2d(@(x, y) x.^2 + y, -1, 1, 0, 1);
e = integral3(@(x, y, z) x + y .* z, 0, 1, 0, 1, 0, 1);
f = triplequad(@(x, y, z) x + y + z, 0, 1, 0, 1, 0, 1);

%% odeset and odeget
a = odeset('reltol', 1e-4); b = odeset(a, 'MaxStep', 2); c = odeset(a, odeset('Refine', 1));
d = odeget(b, 'MaxStep'); e = odeget(b, 'AbsTol', 3);

%% ode45 takes Octave's steps
%! tolerance 1e-9: step lengths follow from differences of nearly equal numbers
[t, y] = ode45(@(t, y) [y(2); 3 * (1 - y(1)^2) * y(2) - y(1)], [0 20], [2 0]);
[back, z] = ode45(@(t, y) -2 * y + t, [3 0], 1);
solution = ode45(@(t, y) cos(t) * y, [0 5], 1, odeset('Stats', 'on', 'RelTol', 1e-6));

%% ode45 at given times, with options
%! tolerance 1e-9: step lengths follow from differences of nearly equal numbers
[t, y] = ode45(@(t, y) [y(2); -y(1)], 0:0.5:6, [0; 1]);
[u, z] = ode45(@(t, y, k) -k * y, [0 1], [1 2], odeset('InitialStep', 0.01, 'MaxStep', 0.3, 'Refine', 1), 3);
[v, w] = ode45(@(t, y) [y(2); -y(1)], [0 9], [0; 1], odeset('NormControl', 'on', 'Mass', @(t, y) [2 0; 1 1]));
[s, c] = ode45(@(t, y) 1i * y, [0 1], 1);

%% ode45 with events
%! tolerance 1e-9: step lengths follow from differences of nearly equal numbers
%! absolute 1e-12: the height at the event is zero
function [value, stops, direction] = lands(t, y)
  value = [y(1); y(2)]; stops = [1; 0]; direction = [-1; 0];
end
[t, y, te, ye, ie] = ode45(@(t, y) [y(2); -9.8], [0 9], [0 20], odeset('Events', @lands));
solution = ode45(@(t, y) [y(2); -9.8], [0 9], [0 20], odeset('Events', @lands));

%% ode45 with a constant mass
%! differs: Octave 10.3 ignores a mass that is a matrix
[t, y] = ode45(@(t, y) 1, [0 1 2], 0, odeset('Mass', 2));
%! expect
[t, y] = ode45(@(t, y) 1, [0 1 2], 0, odeset('Mass', @(t, y) 2));

%% ode23
%! tolerance 1e-9: step lengths follow from differences of nearly equal numbers
function stop = watch(t, y, flag)
  printf('[%s] %s\n', flag, sprintf('%.4f ', t, y)); stop = false;
end
[t, y] = ode23(@(t, y) [y(2); (1 - y(1)^2) * y(2) - y(1)], [0 10], [2 0]);
[u, z] = ode23(@(t, y) -y, [0 0.5 1], 1, odeset('OutputFcn', @watch));

%% ode45 with an empty span
ode45(@(t, y) y, [0 0], 1)

%% lsode
%! tolerance 2e-6: LSODA stands in for LSODE
[x, state, message] = lsode(@(x, t) [x(2); -x(1)], [0 1], 0:5);
y = lsode({@(x, t) -1000 * (x - cos(t)), @(x, t) -1000}, 0, [0 1 2]);
before = lsode_options('relative tolerance');
lsode_options('rel', 1e-10); after = lsode_options('relative tolerance');
lsode_options('rel', before);

%% glpk bounds a row on both sides, and has no answer without a feasible point
[x, f, code, extra] = glpk([1; 1], [1 -1], 2, [-5; 0], [5; 5], 'D', 'CC', 1, struct('msglev', 0, 'itlim', 100));
prices = extra.lambda;
[y, g, failure, extra] = glpk([-1; -1], [1 2], -2, [0; 0], [5; 5], 'U', 'CC', 1, struct('msglev', 0));
missing = isna([y; g; extra.lambda]); clear extra

%% qp stops at MaxIter, and reports an objective without bound
[a, fa, ia] = qp([0; 0], eye(2), [1; 1], [], [], [-0.5; -2], [1; 1], optimset('MaxIter', 1));
[b, fb, ib] = qp([0; 0], eye(2), [1; 1], optimset('TolX', 10));
[c, fc, ic, lc] = qp([1; 2], [1 0; 0 0], [1; 1]); defaults = qp('defaults');

%% qp finds the minimum where H is singular
%! differs: Octave gives the starting point, and calls a bounded problem unbounded
x = qp([0; 0], [1 0; 0 0], [1; 1], [], [], [-5; -5], []);
%! expect
x = [-1; -5];

%% fsolve stops where the Jacobian vanishes
[x, f, info, output] = fsolve(@(x) -1, 3);

%% FunValCheck refuses Inf in fsolve and fminsearch
try, fsolve(@(x) Inf, 0, optimset('FunValCheck', 'on')); catch e1, end
try, fminsearch(@(x) Inf, 0, optimset('FunValCheck', 'on')); catch e2, end
try, fminsearch(@(x) NaN, 0, optimset('FunValCheck', 'on')); catch e3, end

%% fminsearch from a complex point
x = fminsearch(@(x) abs(x - 1 - i) ^ 2, i);

%% odeset takes the first letters of a name
a = odeset('Rel', 1e-2).RelTol;
try, odeset('Re', 1); b = 0; catch, b = 1; end

%% lsode's options are listed, checked and used
lsode_options
try, lsode_options('integration method', 'bad'); catch e, end
lsode_options('integration method', 'adams'); a = lsode_options('integration method');
lsode_options('integration method', 'stiff');
lsode_options('maximum order', 1); rough = abs(lsode(@(x, t) -x, 1, [0 1])(2) - exp(-1)) > 1e-6;
lsode_options('maximum order', -1);

%% each double integral has its own options
try, integral2(@(x, y) x .* y, 0, 1, 0, 1, 'Singular', true); a = 0; catch, a = 1; end
try, quad2d(@(x, y) x .* y, 0, 1, 0, 1, 'Method', 'auto'); b = 0; catch, b = 1; end
c = quad2d(@(x, y) x .* y, 0, 1, 0, 1, 'FailurePlot', false, 'MaxFunEvals', 9000);

%% triple integrals, over a box and with a singular corner
%! tolerance 1e-6: that is what the integrals ask for
a = integral3(@(x, y, z) x + y .* exp(z), 0, 1, 0, 2, -1, 1);
b = integral2(@(x, y) 1 ./ sqrt(x + y), 0, 1, 0, @(x) 1 - x);

%% refused: an unknown method of integration
%! any message
a = integral2(@times, 0, 1, 0, 1, "method", "guess");

%% refused: complex limits of a double integral
%! any message
a = integral2(@times, 0, 1, 0, 2i);

%% fzero with an infinite value at an end of its bracket
[~, ~, info, output] = fzero(@(x) 1 ./ x, -2);
steps = output.iterations;
clear output

%% glpk
[x, value, code, extra] = glpk([10; 6; 4], [1 1 1; 10 4 5; 2 2 6], [100; 600; 300], [0; 0; 0], [], 'UUU', 'CCC', -1);
extra = rmfield(extra, 'time');
[y, cost, ~, more] = glpk([2; 3; 1], [1 1 1; 1 -1 0], [4; 1], [], [9; 9; 1], 'SL');
more = rmfield(more, 'time');
[whole, least] = glpk([2; 3.1], [2 3], 7, [0; 0], [], 'L', 'II');

%% qp
%! absolute 1e-12: zeros come out of a linear solve
[a, fa, info, la] = qp([0; 0], eye(2), [-1; -2], [1 1], 1, [0; 0], [5; 0.8]);
[b, fb, ~, lb] = qp([0; 0], [2 1; 1 3], [-4; -9], [], [], [], [], -3, [1 1], 1);
d = qp([0; 0], [2 0; 0 4], [-2; -4]);
[~, ~, impossible] = qp([0; 0], eye(2), [0; 0], [1 1], 5, [0; 0], [1; 1]);
codes = [info.info, impossible.info]; clear info impossible

%% qp with bounds that meet
[x, value, ~, prices] = qp([0; 0], eye(2), [1; 1], [], [], [1; 0.5], [1; 2]);

%% glpk takes an infinite bound of either sign for none
x = glpk([1; -1], [1 0], 2, [0; Inf], [-Inf; 0], 'S', 'CC', 1);

%% the core of qp, as the optim package calls it
[x, lambda, info, n] = __qp__([1; 0], eye(2), [1; 1], [1 1], 1, eye(2), [0.7; -5], 200, 1e-8);
[y, none] = __qp__([1; 0], eye(2), [1; 1], zeros(0, 2), zeros(0, 1), zeros(0, 2), zeros(0, 1), 200, 1e-8);
