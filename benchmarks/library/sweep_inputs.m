function inputs = sweep_inputs(n)
  % The variables that calls may use, with about n elements, or m in a container. With no output
  % they are put in the caller's workspace.
  rand('state', 1);
  side = sqrt(n);
  m = max(4, n / 5);
  order = max(3, side / 2);
  inputs.n = n;
  inputs.m = m;
  inputs.side = side;
  inputs.order = order;
  inputs.few = max(4, n / 100);

  inputs.x = rand(n, 1);
  inputs.w = rand(n, 1);
  inputs.t = (1:n)' / n;
  inputs.k = ceil(rand(n, 1) * 1000);
  inputs.u = uint8(inputs.k / 4);
  inputs.L = inputs.x > 0.5;
  inputs.z = complex(inputs.x, inputs.w);
  inputs.v = inputs.x(1:m);
  inputs.p = [1 -2 3 0.5];
  inputs.X = reshape(inputs.x, side, side);
  inputs.T = reshape(inputs.x, [], 4);
  inputs.RGB = rand(side, side, 3);

  inputs.A = rand(order) + eye(order);
  inputs.P = inputs.A' * inputs.A + eye(order);
  inputs.R = chol(inputs.P);
  inputs.b = rand(order, 1);
  inputs.S = spdiags(ones(m, 1) * [-1 4 -1], -1:1, m, m);

  inputs.s = sprintf('w%d ', inputs.k(1:m));
  inputs.digits = sprintf('%.4f\n', inputs.v);
  inputs.c = ostrsplit(inputs.s(1:end - 1), ' ')';
  inputs.numerals = ostrsplit(inputs.digits(1:end - 1), "\n")';
  inputs.C = char(inputs.c);
  inputs.q = num2cell(inputs.v);
  inputs.r = struct('a', inputs.q, 'name', inputs.c);
  inputs.names = ostrsplit(sprintf('f%d ', 1:inputs.few), ' ', true)';
  inputs.record = cell2struct(inputs.q(1:inputs.few), inputs.names);
  inputs.pp = mkpp(0:m, inputs.x(1:m) * inputs.p);

  inputs.csv = sprintf('table_%d.csv', n);
  file = fopen(inputs.csv, 'w');
  fprintf(file, '%.4f,%.4f,%.4f,%.4f\n', inputs.v);
  fclose(file);

  if nargout == 0
    for name = fieldnames(inputs)'
      assignin('caller', name{1}, inputs.(name{1}));
    end
  end
end
