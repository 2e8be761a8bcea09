%% versions
v = ver(); name = v(1).Name; clear v
order = [compare_versions('1.2', '1.10', '<'), compare_versions('2.0', '2', '=='), compare_versions('3.1b', '3.1a', '>'), compare_versions('1', '1.0.1', '>=')];
old = verLessThan('Octave', '4.0');
absent = [usejava('desktop'), isguirunning(), isdeployed()];
limits = [namelengthmax(), max_recursion_depth()];
diary off; echo off; profile off

%% terminal_size
shape = size(terminal_size());
