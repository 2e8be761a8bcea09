function answer = element_lookup(n)
  % Element loop: s = s + sin(i)*x(mod(i,100)+1)
  x = linspace(0, 1, 100);
  s = 0;
  for i = 1:n
    s = s + sin(i)*x(mod(i,100)+1);
  end
  answer = s;
end
