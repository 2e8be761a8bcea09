function answer = structs_and_cells(n)
  % Containers: fields, struct arrays and cells
  s = struct('total', 0);
  c = cell(1, 100);
  for i = 1:n / 8
    k = mod(i, 100) + 1;
    c{k} = i;
    r(k).value = c{k} * 2;
    s.total = s.total + r(k).value;
  end
  answer = s.total;
end
