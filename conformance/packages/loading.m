%! octave 7.3
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');

%% a package's functions are there only while it is loaded
before = [exist('fspecial'), isempty(which('fspecial'))];
try, fspecial('sobel'); catch problem, reason = problem.identifier; clear problem; end
pkg load image
during = [exist('fspecial'), isempty(which('fspecial')), size(fspecial('sobel'))];
pkg unload image
after = exist('fspecial');
try, fspecial('sobel'); catch, gone = true; end

%% versions and licences
v = ver('signal'); none = ver('nonesuch'); old = verLessThan('image', '3.0');
[a, b] = license('checkout', 'nonesuch'); c = license('test', 'statistics');
listed = pkg('list', 'image'); name = listed{1}.name; clear listed

%% unloading what is not installed
pkg unload nonesuch

%% the control package's compiled checks
%! file control/any-api-v57/PKG_ADD
autoload('is_matrix', 'all.oct'); autoload('is_real_matrix', 'all.oct'); autoload('is_real_scalar', 'all.oct');
autoload('is_real_square_matrix', 'all.oct'); autoload('is_real_vector', 'all.oct');
autoload('is_zp_vector', 'all.oct'); autoload('__lti_input_idx__', 'all.oct');
%! end
% Octave loads the real package. This list gives pyoctlike one with only those functions.
list = {struct('name', 'control', 'dir', fullfile(pwd, 'control'))};
save -text list.txt list
clear list
setenv('PYOCTLIKE_PACKAGE_LISTS', 'list.txt');
pkg load control
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');
V = {1, [], zeros(1, 0), [1 2], [1; 2], magic(2), ones(2, 2, 2), [1i 2], true, 'a', {1}, int8(1), NaN, zeros(0, 3)};
found = [];
for f = {'is_matrix', 'is_real_matrix', 'is_real_scalar', 'is_real_square_matrix', 'is_real_vector', 'is_zp_vector'}
  found(end + 1, :) = [cellfun(f{1}, V), feval(f{1}, 1, 'a')];
end
[a, b, c] = cellfun(@__lti_input_idx__, {{}, {1, 2}, {1, 'a', 3}, {'a', 1}, {containers.Map(), 1}, {1, containers.Map(), 'a', 2}, {containers.Map()}}, 'UniformOutput', false);

%% the compiled helpers of struct and optim
%! file helpers/any-api-v57/PKG_ADD
autoload('structcat', 'all.oct'); autoload('cell2fields', 'all.oct'); autoload('fields2cell', 'all.oct');
autoload('__max_nargin_optim__', 'all.oct'); autoload('fieldempty', 'all.oct');
%! end
list = num2cell(struct('name', {'struct', 'optim'}, 'dir', fullfile(pwd, 'helpers')));
save -text list.txt list
clear list
setenv('PYOCTLIKE_PACKAGE_LISTS', 'list.txt');
pkg load struct optim
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');
s = struct('z', {1, 2}, 'b', 'x');
a = structcat(2, s, struct('c', 3, 'b', 4)); b = fields2cell(s, {'b', 'z'}); c = fields2cell(s(1), {'b'});
d = cell2fields({5, 6; 7, 8}, {'c', 'z'}, 1, s); e = cell2fields({5; 6}, {'q', 'p'}, 1, struct([]));
g = structcat(1, s(1), struct('y', 1, 'c', 2), struct('q', 1, 'a', 2));
h = fieldempty(a, 'c');
f = cellfun(@__max_nargin_optim__, {@(a, b) 1, @(a, varargin) 1, @() 1});
