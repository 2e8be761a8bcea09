function numgrad = computeNumericalGradient(J, theta)
  % The gradient of J at theta by central differences, to check an analytic one.
  step = 1e-4;
  numgrad = zeros(size(theta));
  nudge = zeros(size(theta));
  for k = 1:numel(theta)
    nudge(k) = step;
    numgrad(k) = (J(theta + nudge) - J(theta - nudge)) / (2 * step);
    nudge(k) = 0;
  end
end
