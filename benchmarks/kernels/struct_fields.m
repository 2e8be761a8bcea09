function answer = struct_fields(n)
  % Containers: the fields of one struct
  body = struct('x', 1, 'v', 0, 'mass', 2);
  for k = 1:n
    body.v = body.v - 0.001 * body.x / body.mass;
    body.x = body.x + 0.001 * body.v;
  end
  answer = body.x;
end
