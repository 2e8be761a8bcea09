% fminunc, against Octave's own: the same iterates, counts and exit flags.
%! tolerance 1e-9: Octave 7.3 and 10.3 differ by up to 6e-12 on such runs, whose counts are equal
%! file rb.m
function [f, g] = rb(x)
  f = (1 - x(1))^2 + 5 * (x(2) - x(1)^2)^2;
  g = [-2 * (1 - x(1)) - 20 * x(1) * (x(2) - x(1)^2); 10 * (x(2) - x(1)^2)];
end
%! end
%> def rb(x):
%>     a, b = np.ravel(x)
%>     f = (1 - a)**2 + 5 * (b - a**2)**2
%>     return f, np.array([[-2 * (1 - a) - 20 * a * (b - a**2)], [10 * (b - a**2)]])
rand('state', 1); X = [ones(60, 1), 4 * rand(60, 3) - 2];
y = double(X * [0.5; 2; -1; 1] + 4 * rand(60, 1) - 2 > 0);
%> _stream = np.random.RandomState([1])
%> X = np.c_[np.ones(60), 4 * _stream.rand(3, 60).T - 2]
%> y = (X @ [[0.5], [2], [-1], [1]] + 4 * _stream.rand(60, 1) - 2 > 0) * 1.0
logistic = @(t) costSlope(t, X, y, 1); on = optimset('GradObj', 'on');
%> logistic, on = lambda t: costSlope(t, X, y, 1), optimset('GradObj', 'on')

%% a logistic fit with all six outputs
[x, fval, info, output, grad, hess] = fminunc(logistic, zeros(4, 1), on);
%> x, fval, info, output, grad, hess = fminunc(logistic, np.zeros((4, 1)), on, nargout=6)

%% the pitfall of MaxIter 3
[x, fval, info, output, grad, hess] = fminunc(@rb, [0; 0], optimset(on, 'MaxIter', 3));
%> x, fval, info, output, grad, hess = fminunc(rb, [[0], [0]], optimset(on, 'MaxIter', 3), nargout=6)

%% MaxIter 1 returns the start
[x, fval, info, output] = fminunc(@rb, [0; 0], optimset(on, 'MaxIter', 1));
%> x, fval, info, output = fminunc(rb, [[0], [0]], optimset(on, 'MaxIter', 1), nargout=4)

%% a curved valley, to convergence
%! absolute 1e-15 for fval: the minimum is zero
[x, fval, info, output] = fminunc(@rb, [-1.2; 1], on);
%> x, fval, info, output = fminunc(rb, [[-1.2], [1]], on, nargout=4)

%% MaxFunEvals
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'MaxFunEvals', 9));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'MaxFunEvals', 9), nargout=4)

%% TolX
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'TolX', 0.05));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'TolX', 0.05), nargout=4)

%% TolFun
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'TolFun', 1e-3));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'TolFun', 1e-3), nargout=4)

%% TypicalX
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'TypicalX', [1; 10; 0.1; 2]));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'TypicalX', [1, 10, 0.1, 2]), nargout=4)

%% AutoScaling
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'AutoScaling', 'on'));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'AutoScaling', 'on'), nargout=4)

%% Display changes nothing
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'Display', 'iter'));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'Display', 'iter'), nargout=4)

%% a switch is on in any case
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset('GradObj', 'ON'));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset('GradObj', 'ON'), nargout=4)

%% forward differences
%! tolerance 1e-5: forward differences keep half of the digits, and the run amplifies that
[x, fval, info, output] = fminunc(logistic, zeros(4, 1));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), nargout=4)

%% central differences
%! tolerance 1e-7: central differences keep two thirds of the digits
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset('FinDiffType', 'central'));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset('FinDiffType', 'central'), nargout=4)

%% OutputFcn stops the run
[x, fval, info, output] = fminunc(logistic, zeros(4, 1), optimset(on, 'OutputFcn', @(x, v, state) v.iter >= 4));
%> x, fval, info, output = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'OutputFcn', lambda x, v, state: v.iter >= 4), nargout=4)

%% OutputFcn stops at init
[x, fval, info] = fminunc(logistic, zeros(4, 1), optimset(on, 'OutputFcn', @(x, v, state) strcmp(state, 'init')));
%> x, fval, info = fminunc(logistic, np.zeros((4, 1)), optimset(on, 'OutputFcn', lambda x, v, state: state == 'init'), nargout=3)

%% a row keeps its shape
[x, fval, info, output] = fminunc(@rb, [0.5, 0.1], optimset(on, 'MaxIter', 8));
%> x, fval, info, output = fminunc(rb, [[0.5, 0.1]], optimset(on, 'MaxIter', 8), nargout=4)

%% a start at the minimum
[x, fval, info, output] = fminunc(@rb, [1; 1], on);
%> x, fval, info, output = fminunc(rb, [[1], [1]], on, nargout=4)

%% polynomial features, as in the second exercise
P = mapFeature(X(:, 2) / 2, X(:, 3) / 2);
[x, fval, info, output] = fminunc(@(t) costFunctionReg(t, P, y, 1), zeros(28, 1), on);
%> _P = mapFeature(X[:, 1] / 2, X[:, 2] / 2)
%> x, fval, info, output = fminunc(lambda t: costFunctionReg(t, _P, y, 1), np.zeros((28, 1)), on, nargout=4)

%% one output
x = fminunc(logistic, zeros(4, 1), on);
%> x = fminunc(logistic, np.zeros((4, 1)), on, nargout=1)

%% a wrong gradient collapses the trust region
[x, fval, info, output] = fminunc(@uphill, [1; 2], on);
%! file uphill.m
function [f, g] = uphill(x)
  f = sum(x .^ 2); g = -2 * x;
end
%! end
%> x, fval, info, output = fminunc(lambda x: (np.sum(x**2), -2 * x), [[1], [2]], on, nargout=4)

%% NaN at the start returns the start
[x, fval] = fminunc(@(x) NaN, [1; 2]);
%> x, fval = fminunc(lambda x: np.nan, [[1], [2]], nargout=2)

%% FunValCheck refuses NaN
x = fminunc(@(x) NaN, [1; 2], optimset('FunValCheck', 'on'));
%> x = fminunc(lambda x: np.nan, [[1], [2]], optimset(FunValCheck='on'), nargout=1)

%% MaxIter as text is read as a number
%! differs: Octave takes the smallest character code, so '3' means 51
[x, fval, info, output] = fminunc(@rb, [0; 0], optimset(on, 'MaxIter', '3'));
%> x, fval, info, output = fminunc(rb, [[0], [0]], optimset(on, 'MaxIter', '3'), nargout=4)
%! expect
[x, fval, info, output] = fminunc(@rb, [0; 0], optimset(on, 'MaxIter', 3));

%% each difference step is sized from its own coordinate
%! differs: for a row, Octave sizes every step from the first coordinate
%! tolerance 1e-7: forward differences keep half of the digits
[~, ~, ~, ~, grad] = fminunc(@(x) (x(1) - 1e6)^2 + x(2)^2, [1e6, 1], optimset('MaxFunEvals', 1)); second = grad(2);
%> _grad = fminunc(lambda x: np.sum((x - [1e6, 0])**2), [[1e6, 1]], optimset(MaxFunEvals=1), nargout=5)[4]
%> second = _grad.flat[1]
%! expect
[~, ~, ~, ~, grad] = fminunc(@(x) (x(1) - 1e6)^2 + x(2)^2, [1e6; 1], optimset('MaxFunEvals', 1)); second = grad(2);

%% a failed model update does not end the run
%! differs: Octave raises an error, or reports convergence far from the minimum
%! file steep.m
function [f, g] = steep(x)
  [f, g] = rb(x); f = 1e16 * f; g = 1e16 * g;
end
%! end
at_minimum = norm(fminunc(@steep, [-1.2; 1], on) - 1) < 1e-4;
%> _x = fminunc(lambda x: [1e16 * part for part in rb(x)], [-1.2, 1], on, nargout=1)
%> at_minimum = np.linalg.norm(_x - 1) < 1e-4
%! expect
at_minimum = true;
