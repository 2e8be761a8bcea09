function answer = call_handle(n)
  % Calls: an anonymous function
  c = 3;
  f = @(x) x^2 - c * x;
  answer = 0;
  for i = 1:n
    answer = answer + f(i / n);
  end
end
