function call = pyoctlike_enter(id, parameters, given, asked)
  % Called first in each watched function: decide whether to keep this call, and take its arguments.
  %
  % Nobody knows how many calls will come, so the sample thins out as they do: every Fibonacci
  % number of all calls, and every power of 3 of each kind (the same callers, counts and sizes).
  % pyoctlike_enter() starts afresh.
  persistent counts next_kept kinds kind_counts kept;
  WATCHED = 2000;
  MOST_KEPT = 40;
  mlock();
  call = [];
  if nargin == 0
    [counts, next_kept, kinds, kind_counts, kept] = deal([], zeros(2, 0), {}, {}, []);
    return;
  end
  if id > numel(counts)
    fresh = numel(counts) + 1:id;
    [counts(fresh), kept(fresh), next_kept(1:2, fresh)] = deal(0, 0, 1);
    [kinds(fresh), kind_counts(fresh)] = deal({{}}, {[]});
  end
  counts(id) += 1;
  keep = counts(id) == next_kept(2, id);
  if keep
    next_kept(:, id) = [counts(id); sum(next_kept(:, id))];
  elseif counts(id) > WATCHED
    return;
  end

  inputs = cell(1, given);
  for k = 1:min(given, numel(parameters))
    if strcmp(parameters{k}, 'varargin')
      inputs(k:end) = evalin('caller', 'varargin');
    elseif ~strcmp(parameters{k}, '~')
      inputs{k} = evalin('caller', parameters{k});
    end
  end
  callers = dbstack(2);
  kind = sprintf('%d,', asked, cellfun('size', inputs, 1), cellfun('size', inputs, 2), [callers.line]);
  known = find(strcmp(kind, kinds{id}));
  if isempty(known)
    kinds{id}{end + 1} = kind;
    known = numel(kinds{id});
    kind_counts{id}(known) = 0;
  end
  kind_counts{id}(known) += 1;
  if kept(id) < MOST_KEPT && any(kind_counts{id}(known) == 3 .^ (0:6))
    kept(id) += 1;
    keep = true;
  end
  solver = '';
  for name = {'fminunc', 'fmincg', 'fminsearch', 'fminbnd'}
    if any(strcmp(name{1}, {callers.name}))
      solver = name{1};
    end
  end
  if keep || ~isempty(solver)
    call = struct('id', id, 'number', counts(id), 'asked', asked, 'keep', keep, 'solver', solver);
    if keep
      [call.inputs, call.random, call.began] = deal(inputs, pyoctlike_random(), builtin('time'));
    end
  end
end
