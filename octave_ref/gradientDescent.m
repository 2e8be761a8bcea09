function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters, lambda)
  % Batch gradient descent on the logistic cost. J_history(k) is the cost after step k.
  if nargin < 6
    lambda = 0;
  end
  J_history = zeros(num_iters, 1);
  [~, slope] = costSlope(theta, X, y, lambda);
  for iter = 1:num_iters
    theta = theta - alpha .* slope;
    [J_history(iter), slope] = costSlope(theta, X, y, lambda);
  end
end
