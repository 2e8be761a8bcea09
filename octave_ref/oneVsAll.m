function all_theta = oneVsAll(X, y, num_labels, lambda, options)
  % One logistic classifier for each label 1..num_labels, a row each, intercept first.
  if nargin < 5
    options = optimset('GradObj', 'on', 'MaxIter', 50);
  end
  [m, n] = size(X);
  X = [ones(m, 1), X];
  all_theta = zeros(num_labels, n + 1);
  for label = 1:num_labels
    wanted = double(y == label);
    all_theta(label, :) = fmincg(@(t) costSlope(t, X, wanted, lambda), zeros(n + 1, 1), options);
  end
end
