% The worked examples of the two course notes, with their errata mended.

%% the sigmoid is 0.5 at zero and tends to 0 and 1
g = sigmoid([-10 -1 0; 1 10 20]);
%> g = sigmoid([[-10, -1, 0], [1, 10, 20]])

%% a 70% chance, and its complement
p = sigmoid(log(7 / 3)); q = 1 - p;
%> p = sigmoid(np.log(7 / 3))
%> q = 1 - p

%% the straight boundary x1 + x2 = 3
p = predict([-3; 1; 1], [1 0 0; 1 1 1.9; 1 1 2; 1 3 0; 1 4 4]);
%> p = predict([[-3], [1], [1]], [[1, 0, 0], [1, 1, 1.9], [1, 1, 2], [1, 3, 0], [1, 4, 4]])

%% the circular boundary
x1 = [0; 0.5; 1; -2]; x2 = [0; 0.5; 0; 1];
p = predict([-1; 0; 0; 1; 1], [ones(4, 1), x1, x2, x1 .^ 2, x2 .^ 2]);
%> x1, x2 = np.array([[0], [0.5], [1], [-2]]), np.array([[0], [0.5], [0], [1]])
%> p = predict([-1, 0, 0, 1, 1], np.c_[np.ones(4), x1, x2, x1**2, x2**2])

%% the cost of one example of each class
positive = costFunction(2, 1, 1); negative = costFunction(2, 1, 0);
%> positive, _ = costFunction([2], [[1]], [1])
%> negative, _ = costFunction([2], [[1]], [0])

%% (theta - 5)^2 at zero
[jVal, gradient] = costFunction(zeros(2, 1));
%> jVal, gradient = costFunction(np.zeros((2, 1)))

%% (theta - 5)^2 as the note minimises it
%! absolute 1e-13: the minimum is zero, so only its distance from zero means anything
[optTheta, functionVal, exitFlag] = fminunc(@costFunction, zeros(2, 1), optimset('GradObj', 'on', 'MaxIter', '100'));
%> _options = optimset('GradObj', 'on', 'MaxIter', '100')
%> optTheta, functionVal, exitFlag = fminunc(costFunction, np.zeros((2, 1)), _options)

%% (theta - 5)^2 with all six outputs
%! absolute 1e-13: the minimum and its gradient are zero
[x, fval, info, output, grad, hess] = fminunc(@costFunction, zeros(2, 1), optimset('GradObj', 'on'));
%> _options = optimset('GradObj', 'on')
%> x, fval, info, output, grad, hess = fminunc(costFunction, np.zeros((2, 1)), _options, nargout=6)

%% (theta - 5)^2 with all six outputs and no gradient
%! absolute 1e-7: a forward difference is good to the square root of eps
[x, fval, info, output, grad, hess] = fminunc(@costFunction, zeros(2, 1));
%> x, fval, info, output, grad, hess = fminunc(costFunction, np.zeros((2, 1)), nargout=6)

%% the descent loop, from its formula
X = [1 1; 1 2; 1 4; 1 5]; y = [0; 1; 0; 1]; theta = zeros(2, 1);
for iter = 1:100, theta = theta - 0.01 .* (X' * (sigmoid(X * theta) - y)) ./ 4; end
%> theta, _ = gradientDescent([[1, 1], [1, 2], [1, 4], [1, 5]], [0, 1, 0, 1], np.zeros((2, 1)), 0.01, 100)

%% the complete learning function, with costSlope
%! tolerance 1e-9: Octave 7.3 and 10.3 differ by up to 6e-12 on such runs, whose counts are equal
X = [1 1 2; 1 2 1; 1 4 3; 1 5 6; 1 3 3]; y = [0; 1; 0; 1; 1];
[theta, cost] = fminunc(@(t)(costSlope(t, X, y, 1)), zeros(3, 1), optimset('GradObj', 'on', 'MaxIter', 400));
%> X, y = np.array([[1, 1, 2], [1, 2, 1], [1, 4, 3], [1, 5, 6], [1, 3, 3]]), np.array([0, 1, 0, 1, 1])
%> _options = optimset('GradObj', 'on', 'MaxIter', 400)
%> theta, cost = fminunc(lambda t: costSlope(t, X, y, 1), np.zeros((3, 1)), _options, nargout=2)

%% the pitfall of SciPy standing in for fminunc
%! tolerance 1e-9: Octave 7.3 and 10.3 differ by up to 6e-12 on such runs, whose counts are equal
[theta, J, info] = fminunc(@(t) costFunction(t, [ones(5, 1), (10:10:50)'], [0; 1; 0; 1; 1]), [0; 0], optimset('GradObj', 'on'));
%> _X = np.c_[np.ones(5), np.arange(10, 51, 10)]
%> theta, J, info = fminunc(lambda t: costFunction(t, _X, [0, 1, 0, 1, 1]), [0, 0], optimset(GradObj='on'))
