function answer = complex_scalars(n)
  % Other classes: complex scalars
  z = 0;
  answer = 0;
  for k = 1:n / 10
    z = z^2 + (0.3 + 0.6i);
    if abs(z) > 2
      z = 0;
      answer = answer + 1;
    end
  end
end
