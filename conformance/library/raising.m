%% the forms of error
try, error('plain'); catch a, end
try, error('n = %d\n', 3); catch b, end
try, error('my:id', 'n = %d', 3); catch c, end
try, error("ends a line\n"); catch d, end
try, error('alone: %d'); catch f, end
try, error('my:id'); catch g, end
try, error('not an:id', 1); catch h, end
try, error('a:b%d', 1); catch k, end
try, error('ab:', 'x'); catch m, end
try, error(struct('message', 'm%d', 'identifier', 'a:b')); catch n, end

%% an empty message is no error
error('');
error('%s', '');
error(struct('message', ''));
disp('here')

%% rethrow
try, error('my:id', 'first'); catch caught, end
try, rethrow(caught); catch a, end
try, rethrow(struct('message', 'm', 'identifier', 'a:b')); catch b, end
try, rethrow(struct('message', 'm')); catch c, end

%% lasterr and lasterror
try, error('my:id', 'first'); end
[a, b] = lasterr();
c = lasterror().message;
lasterr('second', 'other:id');
[d, f] = lasterr();
lasterror('reset');
g = lasterr();

%% lastwarn
warning('my:id', 'n = %d', 3);
[a, b] = lastwarn();
warning('plain %d\n', 1);
[c, d] = lastwarn();
lastwarn('set');
[f, g] = lastwarn();

%% warning states
a = warning('off', 'my:id');
b = warning('query', 'my:id');
warning('query', 'my:id')
lastwarn('');
warning('my:id', 'silent');
c = lastwarn();
warning(a);
d = warning('query', 'my:id');
warning('error', 'my:id');
try, warning('my:id', 'loud %d', 1); catch f, end
try, warning('error'); catch g, end

%% all warnings off, then back
former = warning();
warning off
a = warning('query', 'my:id');
warning(former);
b = warning('query', 'my:id');
clear former

%% a local warning state ends with its function
function state = quiet()
  warning('off', 'my:id', 'local');
  state = warning('query', 'my:id').state;
end
a = quiet();
b = warning('query', 'my:id').state;

%% assertions that hold
assert(true);
assert([1 2; 3 4]);
assert(true, 'message');
assert([1 NaN Inf], [1 NaN Inf]);
assert(1, 1.05, 0.1);
assert(100, 101, -0.1);
assert([1 2], [1.1 2], [0.2 0]);
assert(single(0.1), 0.1, 0);
assert('a', 'a');
assert({1, 'a'}, {1.01, 'a'}, 0.1);
assert(struct('a', 1, 'b', 2), struct('b', 2, 'a', 1));
assert(@sin, @sin);
assert(false, false);
assert(0.01, 0, -0.1);
assert(uint8(3), 2, 1);
disp('all hold')

%% assert with a message
try, assert(false, 'n = %d', 1); catch a, end
try, assert(false, 'my:id', 'text'); catch b, end
try, assert([true false], 'plain'); catch c, end

%% assertions that fail
codes = {'false', '[]', '[1 0]', '"a"', '1, 2', '[1 2], [1; 2]', '1, 1.5, 0.1', '1, 1.5, -0.1', ...
  'single(1), 1', 'true, 1', 'sparse(1), 1', 'complex(1, 0), 1', '"a", "b"', '97, "a"', '"a", 97', ...
  '{1}, {2}', '1, {1}', 'struct("a", 1), struct("b", 1)', 'struct("a", 1), struct("a", 2)', ...
  'NaN, 1', 'NA, NaN', 'Inf, -Inf', '@sin, @cos', '[], zeros(1, 0)', 'uint8(1), uint8(3)', ...
  'complex(NaN, 1), complex(NaN, 2)', 'intmax("int64"), intmax("int64") - 1'};
for k = 1:numel(codes)
  try, eval(['assert(' codes{k} ');']); failed(k) = 0; catch, failed(k) = 1; end
end

%% fail
a = fail('error("abc")');
b = fail('error("abc")', 'b.');
c = fail('warning("abc")', 'warning', 'b');
try, fail('1'); catch d, end
try, fail('error("abc")', 'x'); catch f, end
try, fail('1', 'warning'); catch g, end
try, fail('error("abc")', 'warning'); catch h, end

%% assert does not compare classes inside cells
assert({int8(3)}, {3});
a = 1;

%% the state of a warning in capitals
warning("OFF", "some:thing");
a = warning("Query", "some:thing");

%% arguments that are refused
try, ismember(1, 2, "stable"); catch e1, end
try, detrend("abc"); catch e2, end
try, unwrap("abc"); catch e3, end
try, inpolygon(2i, 0, [0 1 1], [0 0 1]); catch e4, end
try, gray2ind([0.5 3]); catch e5, end
try, gray2ind(ones(1, 2, 3)); catch e6, end
try, dec2base(5, 3, -2); catch e7, end
try, mat2str(1, [2 3 4]); catch e8, end
try, mpoles([1 2], -1); catch e9, end
try, betainc("a", 1, 1); catch e10, end
