function value = pyoctlike_portable(value)
  % Replace each handle by a struct of its text and what it has captured, to make it anew from.
  if is_function_handle(value)
    about = functions(value);
    captured = struct();
    if isfield(about, 'workspace') && strcmp(about.type, 'anonymous')
      captured = pyoctlike_portable(about.workspace{1});
    end
    value = struct('pyoctlike_handle', func2str(value), 'captured', captured);
  elseif iscell(value)
    value = cellfun(@pyoctlike_portable, value, 'UniformOutput', false);
  elseif isstruct(value)
    for k = 1:numel(value)
      for [item, name] = value(k)
        value(k).(name) = pyoctlike_portable(item);
      end
    end
  end
end
