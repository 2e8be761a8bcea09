% The files are written by code, since a line that starts with %! is a directive here.
function lay(name, varargin)
  fid = fopen([name '.m'], 'w'); fprintf(fid, '%%!%s\n', varargin{:}); fclose(fid); rehash;
end

%% test counts each kind of block
lay('mixed', 'assert (1, 1)', 'assert (1, 2)', 'shared a, b', ' a = 3;', 'test', ' a = 4; assert (b, [])', ...
    'assert (a, 4)', 'xtest error ("known")', 'test <12> error ("bug")', 'test <*12> error ("back")', ...
    'testif HAVE_NOTHING', ' error ("x")', 'testif HAVE_ZLIB; false', ' error ("x")', 'testif ; 1 < 2', ' 1;', ...
    'error <a.c> error ("abc")', 'error 1;', 'error id=a:b error ("a:c", "d")', 'warning <x> warning ("x");', ...
    'warning <x> 1;', 'warning <x> error ("x");', 'function z = helper (q)', ' z = q;', 'endfunction', ...
    'assert (helper (1), 1)', 'demo', ' error ("no")', '# comment', 'bogus', 'fail ("error (''q'')")', 'test x = (');
[n, nmax, nxfail, nbug, nskip, nrtskip, nregression] = test('mixed', 'quiet');
ok = test('mixed'), left = exist('helper')

%% test prints a summary
lay('known', 'xtest error ("a")', 'test <1> error ("b")', 'test 1;', 'testif HAVE_NO', ' 1');
test known
test known quiet
test('known', 'quiet', stdout)
ok = test('known')

%% test stops at the first failure
lay('failing', 'test disp (1)', 'test error ("stop")', 'test disp (2)');
test failing
lay('unraised', 'error <x> 1;');
test unraised

%% a failed shared block is no test, but is no success
lay('setup', 'shared a', ' error ("b")', 'test 1;');
ok = test('setup'), [n, nmax] = test('setup')

%% test of a name that is not there
[n, nmax] = test('no_such_file')

%% demonstrations
lay('shown', 'test 1;', 'demo', ' a = 1', 'demo', ' b = 2');
[code, starts] = test('shown', 'grabdemo')
example shown
demo('shown', 2)
