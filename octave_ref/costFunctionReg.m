function [J, grad] = costFunctionReg(theta, X, y, lambda)
  % costSlope, under the name that the course's second exercise gives it.
  [J, grad] = costSlope(theta, X, y, lambda);
end
