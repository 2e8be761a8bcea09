%! file Shape.m
classdef Shape
  properties
    side = 1;
    name = 'shape';
    marks
  end
  properties (Access = private), secret = 5; end
  properties (SetAccess = protected), kind = [1 2; 3 4]; end
  properties (Constant), SIDES = 4; end
  properties (Dependent), area; end
  methods
    function o = Shape(side)
      if nargin > 0, o.side = side; end
    end
    function r = get.area(o), r = squared(o.side); end
    function o = set.name(o, v), o.name = upper(v); end
    function [a, b] = counts(o, varargin), a = nargin; b = nargout; end
    function r = list(o), r = [10 20 30]; end
    function r = peeker(o), r = @() o.secret + hidden(o); end
    function r = plus(a, b), r = Shape(a.side + b.side); end
    function speak(o), printf('%s %d\n', o.name, nargout); end
  end
  methods (Access = private), function r = hidden(o), r = 1; end, end
  methods (Static), function r = unit(varargin), r = Shape(1 + nargin); end, end
end
function r = squared(x), r = x ^ 2; end
%! end
%! file Cube.m
classdef Cube < Shape
  properties, depth = 2; end
  methods
    function o = Cube(side), o@Shape(side); o.kind = 3; end
    function r = list(o), r = list@Shape(o) + 1; end
  end
end
%! end
%! file @Counter/Counter.m
classdef Counter < handle
  properties, count = 0; loud = false; end
  methods
    bump(o, by)
    function delete(o), if o.loud, disp('gone'); end, end
  end
end
%! end
%! file @Counter/bump.m
function bump(o, by), o.count += by; end
%! end
%! file Wrapper.m
classdef Wrapper
  properties, data = 1:5; end
  methods
    function varargout = subsref(o, s)
      if s(1).type(1) == '(', varargout = {o.data(s(1).subs{:})};
      else [varargout{1:nargout}] = builtin('subsref', o, s); end
    end
    function o = subsasgn(o, s, v)
      if s(1).type(1) == '(', o.data(s(1).subs{:}) = v;
      else o = builtin('subsasgn', o, s, v); end
    end
    function r = end(o, k, n), r = numel(o.data); end
    function r = total(o, extra), r = sum(o.data) + extra; end
  end
end
%! end
%! file Plan.m
classdef (Abstract) Plan
end
%! end
%! file +geo/area.m
function [r, name] = area(x)
  if nargin == 0, x = 1; end
  r = x ^ 2; name = mfilename();
end
%! end
%! file +geo/+flat/count.m
function r = count(varargin), r = nargin; end
%! end
%! file +geo/Point.m
classdef Point
  properties, x = 1; end
  properties (Constant), ORIGIN = [0 0]; end
  methods (Static), function r = make(), r = geo.Point(); end, end
end
%! end

%% a value object is copied
a = Shape(2); b = a; b.side = 3; b.marks(2) = 7; b.name = 'box'; c = {b}; c{1}.side += 1;
v = {a.side, a.marks, b.area, b.name, b.marks(end), c{1}.side, getfield(a + b, 'side')};
b

%% methods are called with a dot or as functions
s = Shape(2);
[a, b] = s.counts(1, 2); [c, d] = s.counts; e = s.list()(2); f = list(s); g = s.peeker()();
s.speak; s.speak(); speak(s);
h = feval(@s.list);

%% static methods and constants
r = {Shape.SIDES, Shape.unit.side, Shape.unit(1).side, Shape(3).SIDES};
Shape.side

%% methods overload functions and operators
%! file Token.m
classdef Token < handle
  methods
    function r = numel(o, varargin), r = 42; end
    function disp(o), printf('a token\n'); end
    function r = mtimes(a, b), r = [class(a) '*' class(b)]; end
    function r = lt(a, b), r = [class(a) '<' class(b)]; end
  end
end
%! end
t = Token()
x = 2;
r = {numel(t), numel(1:3), 2 * t, t * x, x < t, 2 < t, t < 2};
disp(t); disp(x);

%% a private property
Shape().secret

%% a protected property
s = Shape(); s.kind = 1;

%% a private method
hidden(Shape())

%% a constant cannot be set
s = Shape(); s.SIDES = 1;

%% an unknown property
s = Shape(); s.colour = 1;

%% a subclass calls its parent's constructor and methods
c = Cube(3);
r = {c.area, c.kind, c.list, isa(c, 'Shape'), isa(c, 'handle'), class(c)};

%% a parent calls the protected method that its child supplies
%! file @Job/Job.m
classdef Job
  methods, function r = start(o), r = o.work(); end, end
  methods (Abstract, Access = protected), r = work(o); end
end
%! end
%! file Chore.m
classdef Chore < Job
  methods (Access = protected), function r = work(o), r = 7; end, end
end
%! end
r = Chore().start();

%% inputname in constructors and methods
%! file Namer.m
classdef Namer
  properties, names; end
  methods
    function o = Namer(a, b), o.names = {inputname(1), inputname(2)}; end
    function r = named(o, a), r = {inputname(1), inputname(2)}; end
  end
end
%! end
%! file Renamer.m
classdef Renamer < Namer
  methods, function o = Renamer(p, q), o@Namer(q, p); end, end
end
%! end
x = 1; n = Namer(x, 2);
r = {n.names, Renamer(x, x).names, named(n, x), n.named(x)};

%% an abstract class
Plan()

%% copies of a handle are one object, deleted with the last
a = Counter(); b = a; s.c = a; a.bump(1); bump(b, 2); s.c.count += 4; a.loud = true;
n = a.count;
clear a b
disp('one left')
clear s
disp('none left')

%% subsref and subsasgn that fall back on builtin
w = Wrapper(); w(end + 1) = 9; w.data(1) = 0;
r = {w(2:3), w(end), w.data, w.total(1)};

%% arrays of classdef objects
x = Shape(2); x(3) = Shape(5); x(1).side = 7;
r = {size(x), [x.side], x(end).area};

%% a copy of an array of value objects is its own
%! differs: Octave's copies share their elements
x = Shape(2); x(2) = Shape(5); y = x; y(1).side = 100;
side = x(1).side;
%! expect
x = Shape(2); x(2) = Shape(5); y = x;
side = 2;

%% asking about a class
s = Shape();
r = {properties(s), methods('Cube'), isprop(s, 'secret'), ismethod(s, 'hidden'), isobject(s), ...
     exist('Shape'), exist('Shape', 'class'), isequal(s, Shape(1)), isequal(s, Shape(2)), typeinfo(s)};
properties(s)
methods(s)
m = ?Cube;
names = {m.Name, m.SuperclassList{1}.Name, m.PropertyList{1}.Name, m < ?Shape, metaclass(s) == ?Shape};
clear m

%% functions and classes in packages
[a, name] = geo.area(3); f = @geo.area;
r = {geo.area, geo.flat.count(1, 2), f(2), feval('geo.area', 4), cellfun(@geo.area, {1, 2}), ...
     class(geo.Point), geo.Point.ORIGIN(1), geo.Point.make().x, nargin('geo.area')};

%% a package's missing member
geo.volume(1)

%% a package is no value
found = exist('geo');
x = geo;

%% num2cell parts an array of objects
%! file Item.m
classdef Item
  properties
    n = 1;
  end
end
%! end
a = Item(); b = a; b.n = 2; a(2) = b; c = num2cell(a); n = c{2}.n;
