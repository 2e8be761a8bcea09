function p = predictOneVsAll(all_theta, X)
  % The label, from 1, whose classifier scores each row of X highest.
  % The sigmoid is left out: it keeps the order, but rounds large scores to a tie.
  [~, p] = max([ones(size(X, 1), 1), X] * all_theta', [], 2);
end
