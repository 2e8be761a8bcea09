function pyoctlike_leave(call, names)
  % Called last in each watched function: write the call to the log, as calls.py reads it.
  % It goes to disk at once, so that it outlives a crash. pyoctlike_leave(file) starts a log.
  persistent file earlier written;
  MOST_BYTES = 2 ^ 26;
  mlock();
  if ischar(call)
    [file, earlier, written] = deal(call, {}, []);
    return;
  end
  id = call.id;
  if id > numel(written)
    [written(id), earlier{id}] = deal(0, {});
  end
  ended = builtin('time');
  outputs = {};
  for name = names
    if ~evalin('caller', ['builtin("exist", "', name{1}, '", "var")'])
      break;
    elseif strcmp(name{1}, 'varargout')
      outputs = [outputs, reshape(evalin('caller', 'varargout'), 1, [])];
    else
      outputs{end + 1} = evalin('caller', name{1});
    end
  end
  entry = sprintf('{"id":%d,"number":%d,"asked":%d', id, call.number, call.asked);
  if ~isempty(call.solver) && ~isempty(outputs) && isscalar(outputs{1}) && isfloat(outputs{1})
    entry = sprintf('%s,"solver":"%s","value":"%.17g"', entry, call.solver, real(outputs{1}));
  end
  if call.keep && written(id) < MOST_BYTES
    inputs = '';
    for k = 1:numel(call.inputs)
      value = call.inputs{k};
      if k <= numel(earlier{id}) && is_same_large_array(value, earlier{id}{k})
        inputs = [inputs, ',null'];
      else
        inputs = [inputs, ',', pyoctlike_describe(pyoctlike_portable(value))];
      end
    end
    earlier{id} = call.inputs;
    random = struct();
    if ~isequal(call.random, pyoctlike_random())
      random = call.random;
    end
    entry = [entry, sprintf(',"seconds":%g', ended - call.began), ...
             ',"arguments":[', inputs(2:end), '],"random":', pyoctlike_describe(random), ...
             ',"outputs":', pyoctlike_describe(pyoctlike_portable(outputs))];
    written(id) += numel(entry);
  end
  log = fopen(file, 'a');
  fwrite(log, [entry, '}', char(30), char(0), char(30)]);
  fclose(log);
end

function same = is_same_large_array(one, other)
  same = isfloat(one) && numel(one) > 1000 && strcmp(class(one), class(other)) ...
         && issparse(one) == issparse(other) && isequal(one, other);
end
