function name = put(text, name)
  if nargin < 2, name = 'data.txt'; end
  fid = fopen(name, 'w'); fwrite(fid, text); fclose(fid);
end

%% fopen and fclose
[bad, why] = fopen('nothing'); fid = fopen(put('a')); [name, mode, arch] = fopen(fid);
open_files = fopen('all') - fid; status = fclose(fid); none = fopen('all'); clear fid

%% a closed file
fgetl(-1)

%% printing to a file that is open for reading
%! differs: Octave drops the text in silence
fid = fopen(put('a')); try, fprintf(fid, 'b'); refused = false; catch, refused = true; end
fclose(fid); clear fid
%! expect
refused = true;

%% a bad mode
fopen('a', 'q')

%% lines with each kind of end
fid = fopen(put("ab\r\ncd\re\n\n")); lines = {}; ends = [];
for i = 1:5, lines{i} = fgetl(fid); ends(i, :) = [feof(fid), ftell(fid)]; end
frewind(fid); whole = {fgets(fid), fgets(fid, 1), fgetl(fid, 9)};
frewind(fid); skipped = [fskipl(fid), fskipl(fid, 2), fskipl(fid, Inf)]; fclose(fid); clear fid

%% appending and updating
fid = fopen(put('abc'), 'a'); fprintf(fid, '%d', 12); fclose(fid);
fid = fopen('data.txt', 'r+'); fseek(fid, 1, 'bof'); fwrite(fid, 'X'); frewind(fid);
a = fgetl(fid); fclose(fid); b = fileread('data.txt'); c = fileread(put('')); clear fid

%% fseek
fid = fopen(put('abcdef'));
a = [fseek(fid, 2, SEEK_SET), ftell(fid), fseek(fid, 1, SEEK_CUR), ftell(fid)];
b = [fseek(fid, -1, SEEK_END), ftell(fid), fseek(fid, 9, 'cof'), ftell(fid), fseek(fid, -1, 'bof')];
[message, code] = ferror(fid); fread(fid); fclear(fid); done = feof(fid); fclose(fid); clear fid

%% fread's sizes
fid = fopen(put('abcde'));
[a, n] = fread(fid, 5); before = feof(fid); b = fread(fid); after = feof(fid); past = fread(fid, [2 2]);
last = fread(fid, 1); frewind(fid); c = fread(fid, [2 Inf]); frewind(fid); d = fread(fid, [9 2]);
frewind(fid); e = fread(fid, 0); f = fread(fid, [1 Inf], '*char'); fclose(fid); clear fid

%% fread's and fwrite's precisions
fid = fopen('a.bin', 'w+', 'ieee-be');
n = [fwrite(fid, [1 -2; 3.6 70000], 'int16'), fwrite(fid, pi, 'single'), fwrite(fid, 5, 'uint32', 2, 'ieee-le')];
frewind(fid); bytes = fread(fid, 'uint8=>uint8')'; frewind(fid);
a = fread(fid, 4, '*int16'); b = fread(fid, 1, 'float32');
frewind(fid); c = fread(fid, 5, '2*uint8', 1); at = ftell(fid); fclose(fid); clear fid

%% fscanf
fid = fopen(put("3 ab\n1 2\n3 4\n5 6\nrest 7.5\n"));
n = fscanf(fid, '%d', 1); word = fscanf(fid, '%s', 1); [x, count] = fscanf(fid, '%f', [2 Inf]);
[name, value] = fscanf(fid, '%s %f', 'C'); none = fscanf(fid, '%d');
frewind(fid); fscanf(fid, '%d', 1); line = fgetl(fid); rest = fscanf(fid, '%c', Inf); fclose(fid); clear fid

%% fullfile and fileparts
% Windows has other separators.
a = {fullfile('a', 'b.c'), fullfile('', 'a', '', 'b/'), fullfile('a//', '/b'), fullfile('a', ''), fullfile('')};
a = strrep(a, filesep, '/'); b = strrep(fullfile('a', {'b'; 'c'}, 'd'), filesep, '/');
c = strcmp([filesep, pathsep], {'/:', '\;'}{1 + ispc});
names = {'/a', 'a.b/c.d.e', '.ext', 'a/', 'a', ''}; parts = cell(6, 3);
for i = 1:6, [parts{i, :}] = fileparts(names{i}); end

%% kinds of names
a = [is_absolute_filename('/a'), is_absolute_filename('a'), is_rooted_relative_filename('../a')];
b = strcmp(make_absolute_filename('a/../b'), fullfile(pwd, 'b'));
[c, status, message] = canonicalize_file_name('nothing'); d = tilde_expand('a/b');
e = [isfolder(tempdir), isfile(tempname), strncmp(tempname('.', 'x'), ['.', filesep, 'x'], 3)];

%% the environment
setenv('PYOCTLIKE_CASE', 'a'); a = getenv('PYOCTLIKE_CASE'); putenv('PYOCTLIKE_CASE', 'b');
b = isenv('PYOCTLIKE_CASE'); unsetenv('PYOCTLIKE_CASE'); c = getenv('PYOCTLIKE_CASE');

%% making and removing folders
[a, b, c] = mkdir('d', 'x/y'); [d, e, f] = mkdir('d'); [g, h, i] = rmdir('d');
there = [isfolder({'d', 'e'}), isfile('d')];
confirm_recursive_rmdir(false, 'local'); ok = rmdir('d', 's'); gone = ~isfolder('d');

%% listing folders
mkdir d; put('abc', 'd/b.txt'); put('', 'd/a.m');
listed = rmfield(dir('d/*.*t'), {'folder', 'date', 'datenum', 'statinfo'});
all_names = {dir('d').name}; none = dir('d/*.png'); nothing = glob('z*');
found = strrep(glob({'d/*.m', 'd/?.txt'}), filesep, '/');
names = readdir('d'); rows = ls('d'); bytes = stat('d/b.txt').size;

%% copying, moving and deleting
put('abc', 'a.txt'); mkdir d
copyfile a.txt b.txt; copyfile('*.txt', 'd'); movefile d e; rename('a.txt', 'c.txt'); delete e/a*
[a, b, c] = copyfile('nothing', 'z'); [d, e] = unlink('nothing'); unlink('b.txt');
left = strrep(glob({'*.txt', 'e/*'}), filesep, '/');

%% a function written at run time
put("function y = fresh()\n y = 4;\nend\n", 'fresh.m'); rehash; y = fresh();

%% fscanf in a loop until the end
fid = fopen(put("1 a\n2 b\n")); items = {};
while ~feof(fid), items{end + 1} = fscanf(fid, '%d %s\n', 2); end
frewind(fid); words = {};
while ~feof(fid), words{end + 1} = fscanf(fid, '%s', 1); end
fclose(fid); clear fid

%% a file that is open for appending keeps its text after a writer replaces it
f = fopen('out.csv', 'a'); csvwrite('out.csv', [1 2]); fprintf(f, 'total,3\n'); fclose(f);
a = fileread('out.csv');
f = fopen('out.csv', 'a'); fprintf(f, 'gone'); fflush(f); fputs(f, 'too'); fprintf(f, 'kept');
csvwrite('out.csv', 5); fprintf(f, 'end'); fclose(f); b = fileread('out.csv');
f = fopen('out.csv'); dlmwrite('out.csv', 7); c = fgetl(f); fclose(f); clear f

%% printed text reaches its file at once, and survives save
%! differs: Octave writes the header over the table, and prints into the file that save removed
f = fopen('a', 'w'); fprintf(f, 'x\n'); dlmwrite('a', [1 2], '-append'); fclose(f); a = fileread('a');
x = 5; f = fopen('b', 'a'); save -ascii b x; fprintf(f, 'end'); fclose(f); b = fileread('b'); clear f x
%! expect
a = "x\n1,2\n"; b = " 5.00000000e+00\nend";

%% a wildcard that matches one folder lists the folder itself
mkdir dir1; put('', 'dir1/a'); a = {dir('dir*').name};

%% tempdir ends with a separator
a = tempdir()(end) == filesep;

%% files go into archives and come out again
file = fopen('note.txt', 'w'); fputs(file, 'hello'); fclose(file); clear file
packed = {gzip('note.txt'), zip('all.zip', 'note.txt')};
unpacked = unzip('all.zip', 'out');
gunzip('note.txt.gz', 'other');
texts = {fileread('out/note.txt'), fileread('other/note.txt'), exist('note.txt.gz')};
unzip('none.zip')
