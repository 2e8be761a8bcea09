function trail = pyoctlike_probe(site, varargin)
  % Called after each statement of a probed file, with the names that it assigned, or '*' for all.
  %
  % pyoctlike_probe(plan) starts a trail, and trail = pyoctlike_probe() gives it. Of the steps from
  % plan.first to plan.last, it keeps each site's first plan.visits, and then ever fewer. With a
  % plan.seed it keeps none, but nudges the variables at each site's first visit.
  persistent plan step visits bytes steps;
  LARGE = 2 ^ 20;
  MOST_BYTES = 2 ^ 28;
  mlock();
  if nargin == 0
    trail = struct('count', step, 'steps', {steps});
    steps = {};
    return;
  elseif isstruct(site)
    [plan, step, steps] = deal(site, 0, {});
    [visits, bytes] = deal(zeros(1, plan.sites));
    return;
  end
  step += 1;
  if step < plan.first || step > plan.last
    return;
  end
  visits(site) += 1;
  visit = visits(site);
  if plan.seed
    wanted = visit == 1;
  else
    is_routine = visit <= plan.visits || mod(visit, plan.every) == 0;
    wanted = visit == 1 || step == plan.last || (sum(bytes) < MOST_BYTES ...
             && ((is_routine && bytes(site) < 8 * LARGE) || bitand(visit, visit - 1) == 0));
  end
  if ~wanted
    return;
  end
  names = varargin;
  if any(strcmp(names, '*'))
    names = reshape(evalin('caller', 'builtin("who")'), 1, []);
  end
  values = struct();
  for name = names
    if strcmp(name{1}, 'ans') || ~evalin('caller', ['builtin("exist", "', name{1}, '", "var")'])
      continue;
    end
    value = evalin('caller', name{1});
    if ~plan.seed
      values.(name{1}) = value;
    elseif isfloat(value)
      assignin('caller', name{1}, pyoctlike_nudge(value, plan.seed, plan.exact_too));
    end
  end
  if ~plan.seed
    bytes(site) += sizeof(values);
    fflush(stdout);
    steps{end + 1} = {[step, site, stat(plan.printed).size], values};
  end
end
