function answer = call_function(n)
  % Calls: a small function
  answer = 0;
  for i = 1:n
    answer = answer + blend(i, 0.25);
  end
end

function y = blend(x, w)
  y = w * x + (1 - w) * 2;
end
