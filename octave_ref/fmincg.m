function [x, costs, count] = fmincg(f, x, options, varargin)
  % Minimise f from the column x by Polak-Ribiere conjugate gradients.
  %
  % f gives the value and the gradient, and is passed any further arguments.
  % options.MaxIter (100 unless given) limits the line searches or, if negative,
  % the evaluations. costs has the value after each successful search, and count
  % is how many searches, or evaluations, were made.
  limit = 100;
  if nargin >= 3 && isstruct(options) && isfield(options, 'MaxIter')
    limit = options.MaxIter;
  end
  costs = [];
  count = 0;
  if isempty(limit)
    limit = 0;
  end
  numerator = 1;
  if numel(limit) == 2
    numerator = limit(2);
  end
  limit = double(limit(1));
  counts_evaluations = limit < 0;

  [value, g] = feval(f, x, varargin{:});
  count = count + counts_evaluations;
  d = -g;
  slope = -d' * d;
  step = numerator / (1 - slope);
  failed_before = false;

  while count < abs(limit)
    count = count + 1;
    spare = 20;
    if counts_evaluations
      spare = min(spare, -limit - count);
    end
    [found, trial, trial_value, trial_g, step, used] = ...
        line_search(f, varargin, x, value, d, slope, step, spare);
    count = count + counts_evaluations * used;

    if found
      x = trial;
      value = trial_value;
      costs(end + 1, 1) = value;
      fprintf('Iteration  %4i | Cost: %4.6e\r', count, value);
      d = (trial_g' * trial_g - g' * trial_g) / (g' * g) * d - trial_g;
      new_slope = trial_g' * d;
      if new_slope > 0
        d = -trial_g;
        new_slope = -d' * d;
      end
      step = step * min(100, slope / (new_slope - realmin));
      slope = new_slope;
    elseif failed_before
      break;
    else
      d = -trial_g;
      slope = -d' * d;
      step = 1 / (1 - slope);
    end
    g = trial_g;
    failed_before = ~found;
  end
  fprintf('\n');
end

function [found, x, value, g, t, used] = line_search(f, extra, x, value0, d, slope0, t, spare)
  % Look along d for a step t that lowers the value enough and flattens the slope.
  % The anchor is the last point known to be too near; it lies at the step t + h.
  anchor_value = value0;
  anchor_slope = slope0;
  h = -t;
  ceiling = Inf;
  move = t;
  used = 0;
  while true
    x = x + move * d;
    [value, g] = feval(f, x, extra{:});
    slope = g' * d;
    overshoots = value > value0 + t * 0.01 * slope0 || slope > -0.5 * slope0;
    found = ~overshoots && slope > 0.5 * slope0;
    if found || used == spare
      return;
    end

    A = 6 * (value - anchor_value) / h + 3 * (slope + anchor_slope);
    C = 3 * (anchor_value - value) - h * (anchor_slope + 2 * slope);
    W = sqrt(C * C - A * slope * h * h);
    if overshoots
      ceiling = t;
      if value > value0
        move = h - (0.5 * anchor_slope * h * h) / (anchor_slope * h + value - anchor_value);
      else
        move = (W - C) / A;
      end
      if ~isfinite(move)
        move = h / 2;
      end
      move = max(min(move, 0.1 * h), 0.9 * h);
      h = h - move;
    else
      move = safeguarded_advance(-slope * h * h / (C + W), t, h, ceiling);
      anchor_value = value;
      anchor_slope = slope;
      h = -move;
    end
    t = t + move;
    used = used + 1;
  end
end

function move = safeguarded_advance(move, t, h, ceiling)
  % Keep an extrapolation away from both the current step and the ceiling.
  unusable = ~isreal(move) || ~isfinite(move) || move < 0;
  if isinf(ceiling) && (unusable || t + move > 3 * t)
    move = 2 * t;
  elseif unusable || t + move > ceiling
    move = (ceiling - t) / 2;
  elseif move < -0.1 * h
    move = -0.1 * h;
  elseif isfinite(ceiling) && move < 0.9 * (ceiling - t)
    move = 0.9 * (ceiling - t);
  end
end
