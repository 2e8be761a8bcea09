function answer = small_descent(n)
  % Small matrices: one descent step, 100 x 3
  X = reshape(sin(1:300), 100, 3);
  y = double(X(:, 2) > 0);
  theta = zeros(3, 1);
  for i = 1:n / 8
    h = 1 ./ (1 + exp(-X * theta));
    theta = theta - 0.1 / 100 * X' * (h - y);
  end
  answer = theta;
end
