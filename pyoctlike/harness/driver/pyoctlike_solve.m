function varargout = pyoctlike_solve(solver, objective, start, varargin)
  % Stand in for a solver: run it, but give back the port's solution in place of its own.
  %
  % pyoctlike_solve(solutions) sets those, one for each solve. pyoctlike_solve() then gives a column
  % for each: the objective at the start, at the solver's result and at the port's.
  persistent solutions values;
  if nargin == 0
    varargout = {values};
  elseif nargin == 1
    [solutions, values] = deal(solver, zeros(3, 0));
  else
    theirs = reshape(solutions{columns(values) + 1}, size(start));
    [varargout{1:max(nargout, 1)}] = feval(solver, objective, start, varargin{:});
    values(:, end + 1) = cellfun(@(x) feval(objective, x), {start; varargout{1}; theirs});
    varargout{1} = theirs;
    if nargout > 1 && ~strcmp(solver, 'fmincg')
      varargout{2} = values(3, end);
    end
  end
end
