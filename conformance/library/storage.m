function s = samples()
  s.number = pi; s.matrix = [1 2.5; NaN -Inf]; s.complex = [1 + 2i, 3]; s.flag = true;
  s.flags = [true; false]; s.single = single([1.1 2]); s.bytes = uint8([1 2; 3 255]);
  s.big = intmax('int64'); s.text = 'héllo'; s.lines = ['abc'; 'def']; s.blank = ''; s.none = [];
  s.wide = zeros(0, 3); s.cube = reshape(1:8, 2, 2, 2); s.range = 1:2:9;
  s.cell = {1, 'a'; {int8(2)}, zeros(0, 0)}; s.struct.a.b = 1; s.array = struct('a', {1, 'x', zeros(0, 0)});
  s.nobody = struct('a', {}); s.sparse = sparse([1 3], [2 2], [4 5]); s.empty_cell = {};
end
function put(name, text)
  fid = fopen(name, 'w'); fwrite(fid, text); fclose(fid);
end

%% the text format, letter for letter
s = samples(); s.diagonal = eye(2); s.handle = @(x) x + 1; s.missing = [NA 1]; s.cells = cell(1, 1, 2);
text = save('-', '-struct', 's');
text = text(find(text == "\n", 1):end);
clear s

%% each format gives back what was saved
s = samples();
save -text a.txt s; save -binary b.bin s; save -v6 c.mat s; save -v7 d.mat s; save -zip e.gz s
a = load('a.txt'); b = load('b.bin'); c = load('c.mat'); d = load('d'); e = load('e.gz');

%% version 4
x = [1 2; 3 4.1]; z = 2i; t = 'ab'; p = sparse([0 1; 2 0]);
save -v4 a.mat x z t p
a = load('a.mat');

%% load sets variables, in scripts and in functions
function y = inside()
  load data.mat
  y = alpha + beta;
end
alpha = 1; beta = 2; gamma_ = 3; save data.mat; clear
load data.mat al*
y = inside();

%% handles keep what they captured
k = 3; f = @(x) x * k; g = @sin; save a.txt f g; save -binary b.bin f g; clear
a = load('a.txt'); b = load('b.bin');
y = [a.f(2), b.f(2), a.g(1), b.g(1)];

%% patterns, fields and appending
s.a1 = 1; s.a2 = 2; s.b = 3; c = 4;
save a.txt -struct s a*
save -append a.txt c
save -v7 b.mat c; save -v7 -append b.mat s
a = load('a.txt'); b = load('b.mat');

%% global variables stay global
global shared_value
shared_value = 5; save a.txt shared_value; clear -global shared_value
load a.txt
flag = isglobal('shared_value');

%% ascii files
x = [1 pi; -Inf NaN]; y = int8(5);
save -ascii a.txt x; save -ascii -double b.txt x y; save -ascii -tabs c.txt x
a = fileread('a.txt'); b = fileread('b.txt'); c = fileread('c.txt'); back = load('a.txt');

%% text matrices
put('a.txt', "% comment\n1, 2,3 # more\r\n\n4\t5e1 -Inf\nNA NaN .5");
put('2 b.dat', "1 2\n3 4\n"); put('end.txt', "1 2;\n3 4;\n");
a = load('a.txt'); load('2 b.dat'); load end.txt

%% a missing file
load nothing

%% a missing variable
x = 1; save a.txt x nothing; a = load('a.txt');

%% saving only missing variables keeps the old file
%! differs: Octave empties it
x = 1; save a.txt x; save a.txt nothing; clear; load a.txt
%! expect
x = 1;

%% ragged rows
%! any message
put('a.txt', "1 2\n3\n"); load a.txt

%% load reads decimal commas and a byte-order mark
%! differs: Octave stops at a semicolon, splits 1,5 in two, and refuses a byte-order mark
put('a.txt', [char([239 187 191]) "1,5;2\n3;4,25\n"]); x = load('a.txt');
%! expect
x = [1.5 2; 3 4.25];

%% a MAT file with a line end after its last variable
x = 1:3;
save("-v6", "data.mat", "x");
file = fopen("data.mat", "a");
fputs(file, "\r\n");
fclose(file);
clear file
loaded = load("data.mat");

%% HDF5 files go there and back
%! needs h5py
a = {1, 'two', int8([3 4]), sparse([0 5]), struct('z', {6i, true})}; b.y = single(1); b.x = zeros(0, 3);
save -hdf5 f.h5 a b
s = load('f.h5'); t = load('-hdf5', 'f.h5', 'b');
whos -file f.h5

%% saveobj and loadobj have their say in HDF5
%! needs h5py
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
save -hdf5 kept o
disp(struct(load('kept').o).k);

%% the options that save starts with
old = save_default_options('-v7'); a = 1; save a.mat a
save -text b.mat a
save_default_options(old); starts = {fileread('a.mat')(1:6), fileread('b.mat')(1)};
