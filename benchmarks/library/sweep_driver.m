function sweep_driver(numbers, sizes)
  % Times call_0, call_1 and so on, on the inputs of each size, and writes log.txt.
  warning('off', 'all');
  inputs = arrayfun(@sweep_inputs, sizes, 'UniformOutput', false);
  for number = numbers
    note('begin %d', number);
    call = str2func(sprintf('call_%d', number));
    try
      call(inputs{1}, 1);
      for k = 1:numel(sizes)
        [seconds, answer] = quickest(call, inputs{k});
        note('time%s', sprintf(' %.17g', sizes(k), seconds, fingerprint(answer)));
        if seconds > 0.1, break; end
      end
    catch failure
      note('error %s', strtok(failure.message, "\n"));
    end
  end
end

function note(template, value)
  file = fopen('log.txt', 'a');
  fprintf(file, [template "\n"], value);
  fclose(file);
end

function [seconds, answer] = quickest(call, inputs)
  [seconds, answer] = call(inputs, 1);
  repeats = ceil(0.001 / max(seconds, 1e-5));
  for trial = 1:min(3, floor(0.06 / max(seconds, 1e-5)))
    seconds = min(seconds, call(inputs, repeats));
  end
end

function numbers = fingerprint(value)
  % The shape, and sums that depend on the order; of a container, those of a few elements.
  numbers = size(value);
  if isstruct(value)
    value = struct2cell(value);
  end
  if iscell(value)
    for k = 1:ceil(numel(value) / 7):numel(value)
      numbers = [numbers, fingerprint(value{k})];
    end
  elseif isnumeric(value) || ischar(value) || islogical(value)
    if issparse(value), value = nonzeros(value); end
    value = double(value(:));
    finite = value(isfinite(value));
    weights = 1:numel(finite);
    numbers = [numbers, numel(finite), nnz(real(finite) < -1e-6), weights * abs(finite(:))];
  end
end
