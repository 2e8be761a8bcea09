function stop = pyoctlike_attempt(code)
  % Run code in the base workspace. If it fails, say with what, and where.
  mlock();
  stop = struct();
  try
    evalin('base', code);
  catch problem
    stop = struct('identifier', problem.identifier, 'message', problem.message);
    stop.files = {problem.stack.file};
    stop.lines = [problem.stack.line];
  end
end
