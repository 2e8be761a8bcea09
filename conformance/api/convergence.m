% The cost after each step of both solvers. The HTML report plots these.
%! tolerance 1e-8: Octave 7.3 and 10.3 differ by up to 3e-10 after ten line searches
rand('state', 1); X = [ones(60, 1), 4 * rand(60, 3) - 2];
y = double(X * [0.5; 2; -1; 1] + 4 * rand(60, 1) - 2 > 0);
logistic = @(t) costSlope(t, X, y, 1);
%> _stream = np.random.RandomState([1])
%> X = np.c_[np.ones(60), 4 * _stream.rand(3, 60).T - 2]
%> y = (X @ [[0.5], [2], [-1], [1]] + 4 * _stream.rand(60, 1) - 2 > 0) * 1.0
%> logistic = lambda t: costSlope(t, X, y, 1)

%% fminunc
for k = 1:16
  [~, convergence(k)] = fminunc(logistic, zeros(4, 1), optimset('GradObj', 'on', 'MaxIter', k));
end
%> _limits = [optimset('GradObj', 'on', 'MaxIter', _k) for _k in range(1, 17)]
%> convergence = np.array([fminunc(logistic, np.zeros((4, 1)), _each, nargout=2)[1] for _each in _limits])

%% fmincg
[~, convergence] = fmincg(logistic, zeros(4, 1), optimset('MaxIter', 8));
%> convergence = fmincg(logistic, np.zeros((4, 1)), optimset('MaxIter', 8))[1]
