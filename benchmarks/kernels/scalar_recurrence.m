function answer = scalar_recurrence(n)
  % Scalar loop: s = s + i*2 - s/3
  s = 0;
  for i = 1:n
    s = s + i*2 - s/3;
  end
  answer = s;
end
