function pyoctlike_run_jobs(batch, first, last)
  % Run the numbered jobs in the folder batch, as worker.py lays down.
  mlock();
  fresh = fresh_state();
  for number = first:last
    folder = sprintf('%s/%s/%d/', fresh.home, batch, number);
    restore(fresh);
    raised = run_job(folder, fresh);
    try
      answer = ['{', raised, '"variables":', base_variables(), '}'];
    catch problem
      answer = ['{"breakdown":', pyoctlike_quote(['Octave could not describe its variables: ', problem.message]), '}'];
    end
    fclose('all');
    draft = fopen([folder, 'answer.draft'], 'w');
    fwrite(draft, answer);
    fclose(draft);
    rename([folder, 'answer.draft'], [folder, 'answer.json']);
  end
  restore(fresh);
end

function raised = run_job(folder, fresh)
  % Standard output itself is redirected, because evalc would mix in warnings and stderr.
  printed = fopen([folder, 'printed'], 'w');
  fflush(stdout);
  dup2(printed, stdout);
  fclose(printed);
  script = [folder, 'pyoctlike_job.m'];
  problem = [];
  cd([folder, 'work']);
  try
    builtin('source', script, 'base');
  catch problem
  end
  % The job's own files must not shadow what is called from here on.
  builtin('cd', fresh.home);
  if ~builtin('strcmp', builtin('path'), fresh.path)
    builtin('path', fresh.path);
  end
  fflush(stdout);
  dup2(stderr, stdout);
  warning('off', 'all');

  raised = '';
  if ~isnumeric(problem)
    [identifier, message] = deal(problem.identifier, problem.message);
    if any(strfind(message, script))
      [identifier, message] = deal('', 'parse error');
    end
    raised = ['"error":[', pyoctlike_quote(identifier), ',', pyoctlike_quote(message), '],'];
  end
end

function json = base_variables()
  json = '';
  for name = reshape(evalin('base', 'builtin("who")'), 1, [])
    if ~isempty(name) && ~strcmp(name{1}, 'ans')
      json = [json, ',"', name{1}, '":', pyoctlike_describe(evalin('base', name{1}))];
    end
  end
  json = ['{', json(2:end), '}'];
end

function fresh = fresh_state()
  max_recursion_depth(256);  % Octave's own limit, which oct2py raises.
  fresh.home = pwd();
  fresh.path = path();
  fresh.warnings = warning();
  fresh.settings = {'confirm_recursive_rmdir', 'fixed_point_format', 'max_recursion_depth', ...
                    'optimize_diagonal_matrix', 'optimize_permutation_matrix', 'optimize_range', ...
                    'page_screen_output', 'print_empty_dimensions', ...
                    'print_struct_array_contents', 'save_default_options', ...
                    'save_header_format_string', 'save_precision', 'silent_functions', ...
                    'sparse_auto_mutate', 'split_long_rows', 'string_fill_char', ...
                    'struct_levels_to_print', 'svd_driver'};
  fresh.settings(cellfun(@exist, fresh.settings) ~= 5) = [];
  confirm_recursive_rmdir(false);  % It would prompt, as oct2py's Octave is interactive.
  fresh.values = cellfun(@feval, fresh.settings, 'UniformOutput', false);
end

function restore(fresh)
  evalin('base', 'builtin("clear", "-all");');
  if ~isempty(__go_figure_handles__(true))
    delete(__go_figure_handles__(true));
  end
  format();
  for k = 1:numel(fresh.settings)
    feval(fresh.settings{k}, fresh.values{k});
  end
  for generator = {'rand', 'randn', 'rande', 'randg', 'randp'}
    feval(generator{1}, 'state', 0);
  end
  warning('on', 'all');
  warning(fresh.warnings);
  warning('off', 'quiet');
  lastwarn('', '');
  lasterr('', '');
end
