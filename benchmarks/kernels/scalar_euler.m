function answer = scalar_euler(n)
  % Scalar loop: an Euler integration whose step comes from a parameter
  h = 10 / n;
  x = 1;
  v = 0;
  for k = 1:n
    a = -x - 0.1 * v^2 / (1 + h);
    v = v + h * a;
    x = x + h * v;
  end
  answer = x;
end
