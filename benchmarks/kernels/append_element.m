function answer = append_element(n)
  % Appending: x(end+1) = v
  x = [];
  for i = 1:n / 4
    x(end + 1) = i / 2;
  end
  answer = sum(x);
end
