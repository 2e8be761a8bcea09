% The logistic cost, descent and features, on seeded data that both sides generate.
rand('state', 1); X = [ones(60, 1), 4 * rand(60, 3) - 2];
y = double(X * [0.5; 2; -1; 1] + 4 * rand(60, 1) - 2 > 0);
%> _stream = np.random.RandomState([1])
%> X = np.c_[np.ones(60), 4 * _stream.rand(3, 60).T - 2]
%> y = (X @ [[0.5], [2], [-1], [1]] + 4 * _stream.rand(60, 1) - 2 > 0) * 1.0
t = [0.1; -0.7; 0.4; 1.2];
%> t = np.array([[0.1], [-0.7], [0.4], [1.2]])

%% both sides generate the same data
first = X(1:3, :); labels = y';
%> first, labels = X[:3], y.T

%% sigmoid at the extremes
g = sigmoid([-Inf -800 -700 0 37 Inf NaN]); tiny = sigmoid(-700);
%> g, tiny = sigmoid([[-np.inf, -800, -700, 0, 37, np.inf, np.nan]]), sigmoid(-700)

%% sigmoid keeps an empty or N-d shape
none = sigmoid(zeros(0, 3)); cube = sigmoid(reshape(1:8, 2, 2, 2));
%> none, cube = sigmoid(np.zeros((0, 3))), sigmoid(np.arange(1, 9).reshape((2, 2, 2), order='F'))

%% costFunction
[J, grad] = costFunction(t, X, y);
%> J, grad = costFunction(t, X, y)

%% costSlope with lambda 0
[J, S] = costSlope(t, X, y, 0);
%> J, S = costSlope(t, X, y, 0)

%% costSlope with lambda 1
[J, S] = costSlope(t, X, y, 1);
%> J, S = costSlope(t, X, y, 1)

%% costFunctionReg with lambda 100
[J, S] = costFunctionReg(t, X, y, 100);
%> J, S = costFunctionReg(t, X, y, 100)

%% lrCostFunction with lambda 0.1
[J, S] = lrCostFunction(t, X, y, 0.1);
%> J, S = lrCostFunction(t, X, y, 0.1)

%% flat labels do not broadcast
[J, S] = costSlope(t, X, y, 2);
%> J, S = costSlope(t, X, y.ravel(), 2)

%% bool labels
[J, S] = costSlope(t, X, y, 2);
%> J, S = costSlope(t, X, y > 0, 2)

%% uint8 labels do not wrap
[J, S] = costSlope(t, X, y, 2);
%> J, S = costSlope(t, X, y.astype(np.uint8), 2)

%% labels in a list
[J, S] = costSlope(t, X, y, 2);
%> J, S = costSlope(t, X, y.ravel().tolist(), 2)

%% one example, and the intercept alone
[J1, S1] = costSlope(t, X(1, :), y(1), 1); [J2, S2] = costSlope(0.3, X(:, 1), y, 5);
%> J1, S1 = costSlope(t, X[:1], y[:1], 1)
%> J2, S2 = costSlope([[0.3]], X[:, :1], y, 5)

%% theta of the wrong length is an error
J = costSlope([1; 2], X, y, 0);
%> J, _ = costSlope([1, 2], X, y, 0)

%% too few labels is an error
J = costSlope(t, X, y(1:10), 0);
%> J, _ = costSlope(t, X, y[:10], 0)

%% gradientDescent and its history
[theta, history] = gradientDescent(X, y, zeros(4, 1), 0.3, 25);
%> theta, history = gradientDescent(X, y, np.zeros((4, 1)), 0.3, 25)

%% gradientDescent with a penalty
[theta, history] = gradientDescent(X, y, t, 0.1, 10, 3);
%> theta, history = gradientDescent(X, y, t, 0.1, 10, 3)

%% gradientDescent with no steps
[theta, history] = gradientDescent(X, y, t, 0.1, 0);
%> theta, history = gradientDescent(X, y, t, 0.1, 0)

%% predict
p = predict(t, X);
%> p = predict(t, X)

%% mapFeature at degree 6
out = mapFeature(X(1:2, 2), X(1:2, 3));
%> out = mapFeature(X[:2, 1], X[:2, 2])

%% mapFeature of one point, at degrees 0 to 2
a = mapFeature(2, 3, 0); b = mapFeature(2, 3, 1); c = mapFeature(2, 3, 2);
%> a, b, c = (mapFeature(2, 3, degree) for degree in range(3))

%% featureNormalize divides by m - 1
[scaled, mu, sigma] = featureNormalize([2 10; 4 20; 9 60]);
%> scaled, mu, sigma = featureNormalize([[2, 10], [4, 20], [9, 60]])

%% computeNumericalGradient
%! tolerance 1e-10: the cost's rounding is divided by a step of 1e-4
numgrad = computeNumericalGradient(@(p) costSlope(p, X, y, 1), t);
%> numgrad = computeNumericalGradient(lambda p: costSlope(p, X, y, 1), t)

%% a saturated sigmoid has a finite cost
%! differs: Octave takes the logarithm of a probability rounded to 0, and gives NaN or Inf
right = costSlope(40, 1, 1, 0); wrong = costSlope(40, 1, 0, 0);
%> (right, _), (wrong, _) = costSlope([40], [[1]], [1], 0), costSlope([40], [[1]], [0], 0)
%! expect
right = log1p(exp(-40)); wrong = 40 + log1p(exp(-40));

%% a constant feature is scaled to zero
%! differs: Octave divides 0 by 0, and every later result is NaN
[scaled, mu, sigma] = featureNormalize([7 1; 7 2; 7 3]);
%> scaled, mu, sigma = featureNormalize([[7, 1], [7, 2], [7, 3]])
%! expect
scaled = [0 -1; 0 0; 0 1]; mu = [7 2]; sigma = [1 1];

%% NaN in the data is refused
%! differs: Octave gives a cost of NaN, and a solver then returns its starting point
X(3, 2) = NaN; J = costSlope(t, X, y, 0);
%> X[2, 1] = np.nan
%> J, _ = costSlope(t, X, y, 0)
%! expect
error('X holds NaN');
