%% an empty map
m = containers.Map();
a = m.Count;
b = keys(m);
c = values(m);
d = [isempty(m), length(m), isobject(m)];
e = class(m);
m

%% text keys
m = containers.Map();
m('b') = 1;
m('a') = {2};
m('B') = 'x';
m('b') = [1 2];
a = m('b');
b = m.keys();
c = m.keys;
d = m.values;
e = m.values({'a', 'b'});
f = m.isKey('a');
g = isKey(m, {'a', 'z', 1});
h = m.length();
k = m('b')(2);
n = m.keys{1};
p = size(m);
q = m.values();

%% number keys
m = containers.Map([3 1 2], {'c', 'a', 'b'});
a = m(2);
m(0.5) = 'half';
b = keys(m);
c = isKey(m, [1 7]);
d = values(m, {3; 1});

%% key and value types
a = containers.Map('KeyType', 'int32', 'ValueType', 'single');
a(2) = 3;
b = containers.Map({'a', 'b'}, [1 2]);
c = containers.Map('a', [1 2 3]);
d = containers.Map({'a'}, {1}, 'UniformValues', false);
e = containers.Map(int8([1 2]), [true false]);
f = containers.Map('ValueType', 'any', 'KeyType', 'double');

%% a = containers.Map('k', {1, 2}) is refused
a = containers.Map('k', {1, 2});

%% copies share a map
m = containers.Map();
n = m;
n('a') = 1;
s.m = m;
s.m('b') = 2;
a = m.Count;

%% a map keeps its own copy of a value
m = containers.Map();
x = [1 2];
m('a') = x;
x(1) = 5;
y = m('a');
y(2) = 7;
m('n') = 1;
m('n') += 1;

%% remove
m = containers.Map({'a', 'b', 'c'}, 1:3);
remove(m, 'a');
m.remove({'b'});
remove(m, 'absent');

%% joining maps
m = [containers.Map('a', 1); containers.Map({'a', 'b'}, [2 3])];
c = [m.values, m.values];

%% m = containers.Map(1, 2); m(3) is refused
m = containers.Map(1, 2);
m(3);

%% m = containers.Map('a', 2); m('b') is refused
m = containers.Map('a', 2);
m('b');

%% m = containers.Map('a', 2); m(1) is refused
m = containers.Map('a', 2);
m(1);

%% m = containers.Map('a', 2); m('b') = 'x' is refused
m = containers.Map('a', 2);
m('b') = 'x';

%% m = containers.Map('a', 2); m.Count = 1 is refused
m = containers.Map('a', 2);
m.Count = 1;

%% m = containers.Map('a', 2); m{1} is refused
m = containers.Map('a', 2);
m{1};

%% m = containers.Map('a', 2); values(m, {'b'}) is refused
m = containers.Map('a', 2);
values(m, {'b'});

%% m = containers.Map({1, 2}, {1}) is refused
m = containers.Map({1, 2}, {1});

%% m = containers.Map({1, 'a'}, {1, 2}) is refused
m = containers.Map({1, 'a'}, {1, 2});

%% m = containers.Map('KeyType', 'x', 'ValueType', 'any') is refused
m = containers.Map('KeyType', 'x', 'ValueType', 'any');

%% joined maps keep the first one's type of key
m = [containers.Map(single([2 3]), {2, 3}); containers.Map(1, 1)];
try, containers.Map({1, 2}, {3, uint32(4)}, 'UniformValues', true); catch e, end

%% a map is a handle class like any other
m = containers.Map({'a', 'b'}, [1 2]);
a = fieldnames(m);
b = methods(m);
c = [isa(m, 'handle'), ismethod(m, 'keys'), isprop(m, 'Count'), numel(m), rows(m), isscalar(m)];
d = metaclass(m).Name;
e = struct(containers.Map([1 2.5], {'x', 'y'}));
f = subsref(m, substruct('()', {'b'}));
g = [isequal(m, [m; m]), isequal(m, containers.Map({'a', 'b'}, [1 2], 'UniformValues', false))];
h = cellfun(@isempty, {m, containers.Map()});
try, m + 1; catch k, end

%% a function on the path does not hide a map's method
%! file keys.m
function r = keys(x)
  r = 'own';
end
%! end
a = keys(containers.Map('k', 1));
b = keys(1);

%% a class inherits from a map
%! file Tally.m
classdef Tally < containers.Map
  properties
    label = 'none';
  end
  methods
    function o = Tally(varargin)
      o@containers.Map(varargin{:});
    end
    function r = total(o)
      v = values(o);
      r = {sum([v{:}]), o.label, o.Count};
    end
    function r = values(o)
      r = [values@containers.Map(o), {100}];
    end
  end
end
%! end
t = Tally({'a', 'b'}, [1 2]);
u = t;
u('c') = 5;
a = {class(t), isa(t, 'containers.Map'), t('c'), t.Count, length(t), isKey(t, 'a'), t.keys()};
b = total(t);
c = t.values();
t
try, t.label; catch e, end

%% a key of NaN leaves the others in order
m = containers.Map('KeyType', 'double', 'ValueType', 'any'); m(1) = 'a'; m(NaN) = 'b'; m(-3) = 'c';
k = keys(m); v = values(m); clear m

%% zero and minus zero are one key
%! differs: Octave keeps two keys that are equal
m = containers.Map('KeyType', 'double', 'ValueType', 'any'); m(0) = 1; m(-0) = 2;
a = [double(m.Count), m(0)]; clear m
%! expect
a = [1, 2];
