% fmincg and one-vs-all. fmincg amplifies rounding, so long runs compare only what is stable.
%! tolerance 1e-8: after 10 searches Octave 7.3 and 10.3 differ by up to 3e-10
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
[~, labels] = max(X(:, 2:4) + rand(60, 3), [], 2); F = X(:, 2:4);
%> F = X[:, 1:]
%> labels = np.argmax(F + _stream.rand(3, 60).T, axis=1) + 1

%% (theta - 5)^2
%! absolute 1e-13: the last cost is zero
[x, fX, i] = fmincg(@costFunction, zeros(2, 1), optimset('MaxIter', 3));
%> x, fX, i = fmincg(costFunction, np.zeros((2, 1)), optimset('MaxIter', 3))

%% (theta - 5)^2 with no options
x = fmincg(@costFunction, zeros(2, 1));
%> x, _, _ = fmincg(costFunction, np.zeros((2, 1)))

%% the pitfall of MaxIter 3
[x, fX, i] = fmincg(@rb, [0; 0], optimset('MaxIter', 3));
%> x, fX, i = fmincg(rb, [[0], [0]], optimset('MaxIter', 3))

%% a negative MaxIter limits evaluations
[x, fX, i] = fmincg(@rb, [0; 0], optimset('MaxIter', -12));
%> x, fX, i = fmincg(rb, [[0], [0]], optimset('MaxIter', -12))

%% a second element sets the first step
[x, fX, i] = fmincg(@rb, [0; 0], optimset('MaxIter', [5 2]));
%> x, fX, i = fmincg(rb, [[0], [0]], optimset('MaxIter', [5, 2]))

%% MaxIter 0 returns the start
[x, ~, i] = fmincg(@rb, [2; 3], optimset('MaxIter', 0));
%> x, _, i = fmincg(rb, [[2], [3]], optimset('MaxIter', 0))

%% ten searches, with extra arguments for the objective
[x, fX, i] = fmincg(@costSlope, zeros(4, 1), optimset('MaxIter', 10), X, y, 0.1);
%> x, fX, i = fmincg(costSlope, np.zeros((4, 1)), optimset('MaxIter', 10), X, y, 0.1)

%% the cost after fifty searches
[~, fX] = fmincg(@(t) costSlope(t, X, y, 1), zeros(4, 1), optimset('MaxIter', 50)); cost = fX(end);
%> cost = fmincg(lambda t: costSlope(t, X, y, 1), np.zeros((4, 1)), optimset('MaxIter', 50))[1].flat[-1]

%% MaxIter as text is read as a number
%! differs: fmincg takes the characters' codes, so '3' means 51
[x, fX, i] = fmincg(@rb, [0; 0], optimset('MaxIter', '3'));
%> x, fX, i = fmincg(rb, [[0], [0]], optimset('MaxIter', '3'))
%! expect
[x, fX, i] = fmincg(@rb, [0; 0], optimset('MaxIter', 3));

%% a probe that saturates the sigmoid steers the search by its true cost
%! differs: Octave's cost there is NaN, so fmincg takes another path to the same minimum
%! file exactCost.m
function [J, S] = exactCost(theta, X, y, lambda)
  [~, S] = costSlope(theta, X, y, lambda);
  z = X * theta;
  J = mean(max(z, 0) - y .* z + log1p(exp(-abs(z)))) + lambda * sumsq(theta(2:end)) / (2 * numel(y));
end
%! end
x = fmincg(@costSlope, zeros(4, 1), optimset('MaxIter', 8), X, labels == 3, 0.1);
%> x, _, _ = fmincg(costSlope, np.zeros((4, 1)), optimset('MaxIter', 8), X, labels == 3, 0.1)
%! expect
x = fmincg(@exactCost, zeros(4, 1), optimset('MaxIter', 8), X, labels == 3, 0.1);

%% oneVsAll after eight searches
all_theta = oneVsAll(F, labels, 3, 1, optimset('MaxIter', 8));
%> all_theta = oneVsAll(F, labels, 3, 1, optimset('MaxIter', 8))

%% oneVsAll's predictions after fifty searches
p = predictOneVsAll(oneVsAll(F, labels, 3, 0.1), F);
%> p = predictOneVsAll(oneVsAll(F, labels, 3, 0.1), F)

%% predictOneVsAll counts from 1, and takes the first of a tie
p = predictOneVsAll([0 1 0; 0 0 1; 0 0 1], [2 1; 1 2; 0 0]);
%> p = predictOneVsAll([[0, 1, 0], [0, 0, 1], [0, 0, 1]], [[2, 1], [1, 2], [0, 0]])

%% predictOneVsAll with the wrong number of features is an error
p = predictOneVsAll(ones(3, 3), F);
%> p = predictOneVsAll(np.ones((3, 3)), F)

%% labels from 0 are refused
%! differs: Octave trains no classifier for label 0, and never predicts it
shape = size(oneVsAll(F, labels - 1, 3, 0.1, optimset('MaxIter', 1)));
%> shape = oneVsAll(F, labels - 1, 3, 0.1, optimset('MaxIter', 1)).shape
%! expect
error('the labels must be 1 to 3');
