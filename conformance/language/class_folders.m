%! file @acct/acct.m
function o = acct(v)
  if nargin == 0, v = 0; end
  o = class(struct('v', v, 'w', 'w'), 'acct');
end
%! end
%! file @acct/getv.m
function r = getv(o), r = [o.v]; end
%! end
%! file @acct/setv.m
function o = setv(o, v), o.v = checked(v); end
%! end
%! file @acct/private/checked.m
function v = checked(v), v = abs(v); end
%! end
%! file @acct/numel.m
function r = numel(o, varargin), r = 42; end
%! end
%! file @saver/saver.m
function o = saver(v), o = class(struct('rate', 2), 'saver', acct(v)); end
%! end
%! file @saver/peek.m
function r = peek(o), r = o.v; end
%! end
%! file @tag/tag.m
function o = tag(), o = class(struct(), 'tag'); end
%! end
%! file @top/top.m
function o = top(), superiorto('tag'); o = class(struct(), 'top'); end
%! end
%! file @top/plus.m
function r = plus(a, b), r = ['top ' class(a) '+' class(b)]; end
%! end
%! file @tag/plus.m
function r = plus(a, b), r = ['tag ' class(a) '+' class(b)]; end
%! end
%! file @tag/times.m
function r = times(a, b), r = [class(a) '.*' class(b)]; end
%! end
%! file @tag/mtimes.m
function r = mtimes(a, b), r = [class(a) '*' class(b)]; end
%! end
%! file @tag/mrdivide.m
function r = mrdivide(a, b), r = [class(a) '/' class(b)]; end
%! end
%! file @tag/mpower.m
function r = mpower(a, b), r = [class(a) '^' class(b)]; end
%! end
%! file @tag/lt.m
function r = lt(a, b), r = [class(a) '<' class(b)]; end
%! end
%! file @tag/gt.m
function r = gt(a, b), r = [class(a) '>' class(b)]; end
%! end
%! file @tag/eq.m
function r = eq(a, b), r = [class(a) '==' class(b)]; end
%! end
%! file @tag/norm.m
function r = norm(a), r = a; end
%! end
%! file @tag/colon.m
function r = colon(varargin), r = nargin; end
%! end
%! file @tag/horzcat.m
function r = horzcat(varargin), r = 10 + nargin; end
%! end
%! file @tag/vertcat.m
function r = vertcat(varargin), r = 20 + nargin; end
%! end
%! file @tag/subsindex.m
function r = subsindex(o), r = [0 2]; end
%! end
%! file @tag/display.m
function display(o), printf('tag called <%s>\n', inputname(1)); end
%! end
%! file @spy1/spy1.m
function o = spy1(), o = class(struct('log', ''), 'spy1'); end
%! end
%! file @spy1/subsref.m
function varargout = subsref(o, s)
  varargout = repmat({{[s.type], s.subs, o.log}}, 1, max(nargout, 1));
end
%! end
%! file @spy1/subsasgn.m
function o = subsasgn(o, s, v), o.log = [o.log s.type class(v) ' ']; end
%! end
%! file @spy1/end.m
function r = end(o, k, n), r = 10 * k + n; end
%! end
%! file @spy1/disp.m
function disp(o), printf('a spy\n'); end
%! end
%! file @single/halved.m
function r = halved(x, varargin), r = x / 2; end
%! end

%% an object is a value
a = acct(3); b = setv(a, -5); c = {a}; s.a = a;
v = [getv(a), getv(b), getv(c{1}), getv(s.a)];
a
c
facts = {class(a), isobject(a), isstruct(a), isa(a, 'acct'), isequal(a, b), fieldnames(a), struct(b)};

%% fields are hidden outside the class
a = acct(3);
a.v

%% a method is no function for other arguments
a = acct(3);
getv(1)

%% only a constructor makes objects
class(struct(), 'acct')

%% a child inherits methods, which see the parent's part
k = setv(saver(2), 9);
facts = {class(k), getv(k), isa(k, 'acct'), fieldnames(k), methods(k)};
peek(k)

%% arrays of objects
x = [acct(1), acct(2)]; x(4) = acct(4); y(2) = acct(7); z = [x(1); 5];
x(3) = [];
v = {getv(x), size(x'), size(y), getv(z), size(repmat(x, 2, 1)), getv(x(end))};

%% a handle that was made before the class was loaded finds its method
f = @numel;
n = [f(1:3), f(acct(1)), builtin('numel', acct(1)), cellfun(@numel, {acct(1), 1:2})];
clear f

%% operators reach their own methods, with their operands in order
function r = all_of(t, x)
  c = {t, x};
  r = {t * 2, 2 * t, t .* 2, 2 .* t, t / 2, t ^ 2, 2 + t, 2 * norm(t), norm(t) / 2, ...
       2 < t, t < 2, x < t, t < x, x > t, x == t, t == x, c{2} < t, t < c{2}, x < c{1}, ...
       c{1} < x, c{2} == c{1}, c{1} == c{2}, x + 1 < c{1}, [1 2] < t, 1:t, 1:2:t};
end
t = tag(); x = 3;
inside = all_of(t, x);
outside = {2 < t, x < t, t < x, x == t, 2 * t};
t += 1;

%% an operator without a method
acct(1) - 1

%% superiorto decides between classes
r = {tag() + top(), top() + tag(), plus(tag(), 1)};

%% brackets and subscripts call methods
t = tag(); x = 5:9;
r = {[t, 1, 2], [t; t], x(t), class([t])};

%% display and disp are overloaded
t = tag()
tag()
display(t)
s = spy1()
disp(s)

%% subsref gets the whole chain
s = spy1(); holder.s = s;
a = s(1, :); b = s{1:2}.a(3); c = holder.s.x.y; d = s(end, end); e = s(); f = {s{1:3}};
[g, h] = s.a;

%% subsasgn gets the whole chain
s = spy1(); holder.s = s;
s(1) = []; s.a{2} = 'x'; holder.s.b = true;
logs = {s(1), holder.s(1)};

%% methods of built-in classes
r = [halved(single(3)), halved(1, single(1))];
halved(3)

%% several outputs go into one index of an object
%! file @sink/sink.m
function o = sink()
  o = class(struct('got', {{}}), 'sink');
end
%! end
%! file @sink/subsasgn.m
function o = subsasgn(o, s, varargin)
  o.got{end + 1} = {{s.type}, [varargin{:}]};
end
%! end
%! file @sink/got.m
function r = got(o)
  r = o.got;
end
%! end
o = sink();
[o{1:2}] = deal(7, 8);
[o(1:2).a] = deal(1, 2);
[o.a{1:2}, y] = deal(3, 4, 5);
[o{1}, o.b] = deal(6, 7);
a = got(o);

%% objects are saved and loaded
a = saver(5);
b = [acct(1), acct(2); acct(3), acct(4)];
s.inner = {acct(6)};
seen = {};
for format = {'-text', '-binary', '-v7'}
  save(format{1}, 'kept', 'a', 'b', 's');
  r = load('kept');
  seen(end + 1, :) = {class(r.a), isa(r.a, 'acct'), getv(r.a), size(r.b), getv(r.b), getv(r.s.inner{1})};
end
save -text kept b
text = regexprep(fileread('kept'), '^[^\n]*', '', 'once');

%% saveobj and loadobj have their say
%! file @stamp/stamp.m
function o = stamp(), o = class(struct('k', 1), 'stamp'); end
%! end
%! file @stamp/saveobj.m
function o = saveobj(o), o.k *= 10; end
%! end
%! file @stamp/loadobj.m
function o = loadobj(o), o.k += 1; end
%! end
o = stamp();
for format = {'-text', '-binary', '-v6'}
  save(format{1}, 'kept', 'o');
  disp(struct(load('kept').o).k);
end

%% an object whose class is gone is loaded
%! file gone/@lost/lost.m
function o = lost(), o = class(struct('k', 1), 'lost'); end
%! end
%! file kept.txt
# name: o
# type: class
# classname: lost
# length: 1
# name: k
# type: cell
# rows: 1
# columns: 1
# name: <cell-element>
# type: scalar
3
%! end
load kept.txt
a = {class(o), struct(o)};

%% only a MAT file holds a classdef object, as a struct
m = containers.Map('k', 1);
save -v7 kept m
r = load('kept');
try, save -text kept m; catch, a = 'refused'; end
try, save -binary kept m; catch, b = 'refused'; end
