%% system gives a command's status and output
% Windows's shell reads these commands alike.
[status, text] = system('echo one&& exit 3'); [failed, nothing] = system('exit 1', true);
fid = popen('echo two', 'r'); line = strtrim(fgetl(fid)); closed = pclose(fid); clear fid
nothing = isempty(nothing);

%% a file that a command writes can be called at once
[~, ~] = system('echo 42> answer_file.m'); rehash; answer_file

%% kinds of file, and finding files
mkdir lib; fclose(fopen('lib/a.txt', 'w')); addpath lib
kinds = [S_ISDIR(stat('lib').mode), S_ISREG(lstat('lib/a.txt').mode), S_ISLNK(lstat('lib').mode)];
same = is_same_file({file_in_loadpath('a.txt'), file_in_path('lib', {'b', 'a.txt'}), 'lib'}, 'lib/a.txt');
none = file_in_loadpath('no such file'); no_folder = dir_in_loadpath('no such folder'); is_lib = is_same_file(dir_in_loadpath('lib'), 'lib');
[fid, name] = mkstemp('tXXXXXX'); is_open = is_valid_file_id(fid); fclose(fid); made = isfile(name);
fid = tmpfile(); fputs(fid, 'abc'); frewind(fid); back = fgetl(fid); fclose(fid); clear fid name

%% tar and bzip2
mkdir d; fid = fopen('d/a.txt', 'w'); fputs(fid, 'hello'); fclose(fid); clear fid
tar('t.tar', 'd'); untar('t.tar', 'out'); a = fileread('out/d/a.txt');
gzip('t.tar'); unpack('t.tar.gz', 'again'); b = fileread('again/d/a.txt');
bzip2('d/a.txt', 'z'); bunzip2('z/a.txt.bz2'); c = fileread('z/a.txt');

%% an archive in another folder
mkdir d; mkdir d/empty; mkdir kept; fid = fopen('d/a.txt', 'w'); fputs(fid, 'hello'); fclose(fid); clear fid
zipped = sort(zip('kept/z.zip', 'd')); tar('kept/t.tar', 'd'); gzip('kept/t.tar'); delete d/a.txt; rmdir d/empty
unzipped = unzip('kept/z.zip'); unzipped = sort(unzipped); again = unzip('kept/z.zip');
in_current = [isfile('d/a.txt'), isfolder('d/empty'), isfolder('kept/d')];
gunzip('kept/t.tar.gz'); beside = fileread('kept/d/a.txt');

%% archives by patterns, and names that look like patterns
for name = {'a.txt', 'b[1].txt'}, fid = fopen(name{1}, 'w'); fputs(fid, name{1}); fclose(fid); end, clear fid
first = zip('z.zip', {'b[1].txt', 'a.txt', 'a.txt'}); second = zip('z.zip', {'*.txt', '*.zip'});
one = tar('t.tar', 'b[1].txt'); others = tar('t.tar', '*.t*');
try, tar('u.tar', {'a.txt', 'absent'}); refused = false; catch, refused = true; end
gzip({'a.txt', 'z.zip'}, 'packed'); count = size(gunzip('packed/*.gz', 'out')); text = fileread('out/a.txt');

%% preferences
home = getenv('HOME'); profile = getenv('USERPROFILE'); setenv('HOME', pwd); setenv('USERPROFILE', pwd);
unwind_protect
  setpref('lab', 'a', 1); addpref('lab', {'b', 'c'}, {'x', {2}}); d = getpref('lab', 'd', 5); rmpref('lab', 'a');
  kept = getpref('lab'); has = ispref('lab', {'a', 'b'}); two = getpref('lab', {'b', 'd'}); stored = load('.octave_prefs');
unwind_protect_cleanup
  setenv('HOME', home); setenv('USERPROFILE', profile); clear home profile
end_unwind_protect

%% data kept with the root
setappdata(0, 'lab', {1}, 'other', 2); a = getappdata(0, 'lab'); rmappdata(0, 'lab', 'other');
b = isappdata(0, 'lab'); c = getappdata(0, 'lab');
