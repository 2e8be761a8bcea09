function answer = call_recursive(n)
  % Calls: recursion
  answer = fibonacci(round(log(n) / log(1.618)) - 1);
end

function f = fibonacci(k)
  if k < 2
    f = k;
  else
    f = fibonacci(k - 1) + fibonacci(k - 2);
  end
end
