function answer = scalar_collatz(n)
  % Scalar loop: Collatz steps, with mod and branches
  answer = 0;
  for start = 1:n / 100
    m = start;
    while m ~= 1
      if mod(m, 2) == 0
        m = m / 2;
      else
        m = 3 * m + 1;
      end
      answer = answer + 1;
    end
  end
end
