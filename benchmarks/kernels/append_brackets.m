function answer = append_brackets(n)
  % Appending: x = [x, v]
  for repeat = 1:n / 2000
    x = [];
    for i = 1:500
      x = [x, i];
    end
  end
  answer = x;
end
