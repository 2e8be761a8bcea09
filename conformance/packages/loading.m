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
