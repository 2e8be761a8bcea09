function value = pyoctlike_nudge(value, seed, exact_too)
  % Move each number by its last bit, up or down. Equal numbers move alike, so ties stay ties.
  %
  % Numbers such as 3 and 2.5 owe nothing to rounding, and may be counts, labels or thresholds:
  % they stay, unless they are in an array and exact_too is set.
  if ~isfloat(value) || isempty(value)
    return;
  elseif iscomplex(value)
    value = complex(pyoctlike_nudge(real(value), seed, exact_too), ...
                    pyoctlike_nudge(imag(value), seed, exact_too));
    return;
  end
  at = find(value);
  x = full(value(at))(:);
  moves = isfinite(x) & (1024 * x ~= round(1024 * x) | (exact_too && ~isscalar(value)));
  if any(moves)
    x = x(moves);
    digits = sum(reshape(double(typecast(double(x), 'uint32')), 2, []), 1)';
    up = mod(digits * sqrt(seed + pi), 1) < 0.5;
    value(at(moves)) = x + (2 * up - 1) .* eps(x);
  end
end
