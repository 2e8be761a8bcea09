function [J, S] = costSlope(theta, X, y, lambda)
  % Logistic cost J and slope S, with a penalty that spares the intercept.
  m = length(y);
  hyp = sigmoid(X * theta);
  costs = -y' * log(hyp) - (1 - y)' * log(1 - hyp);
  J = sum(costs(:)) / m;
  J = J + lambda * sum(theta(2:end) .^ 2) / (2 * m);
  err = hyp - y;
  S = (X' * err) ./ m;
  S = S + lambda .* [0; theta(2:end)] ./ m;
end
