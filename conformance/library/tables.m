function name = put(text)
  name = 'data.txt'; fid = fopen(name, 'w'); fwrite(fid, text); fclose(fid);
end

%% dlmread finds the separator
a = dlmread(put("1,2\n3,4\n")); b = dlmread(put("  1  2\n\n3\t4")); c = dlmread(put("1;2\r\n3;4\r\n"));
d = dlmread(put("1:2\n3:4\n")); e = dlmread(put("1\n2\n")); f = dlmread(put(""));
g = dlmread(put("1, 2,\n3, 4,\n")); h = dlmread(put("3\n1 2 3\n4 5\n"));

%% dlmread with a given separator
a = dlmread(put("1\t\t3\n4\t5\t6\n"), '\t'); b = dlmread(put("1  2\n3 4 5\n"), ' ');
c = dlmread(put("1|2\n3|4\n"), '|'); d = dlmread(put("1,2;3\n4;5,6\n"), ',;');
e = dlmread(put("1 2\n\n3 4\n"), ' ');

%% dlmread with a range
f = put("1,2,3\n4,5,6\n7,8,9\n10,11,12\n");
a = dlmread(f, ',', 1, 1); b = dlmread(f, ',', [1 0 2 1]); c = dlmread(f, ',', 'B2..C3');
d = dlmread(f, ',', 'A2:B9'); e = dlmread(f, ',', 10, 0); g = dlmread(f, '', [0 1 Inf Inf]);
h = dlmread(f, ',', 0, 10); i = dlmread(f, ',', '..B2'); j = dlmread(f, ',', 'B2..');

%% dlmread with gaps, text and complex numbers
a = dlmread(put("1,,3\n4,x\n"), ',', 'emptyvalue', NaN); b = dlmread(put("1+2i,3\n-4j,Inf\nNaN,NA\n"));
c = dlmread(put("1,2kg\n3,Info\n")); d = dlmread(put("1,,3\n"), 'emptyvalue', -1);

%% dlmread from an open file
fid = fopen(put("title\n1 2\n3 4\n")); fgetl(fid); a = dlmread(fid); done = feof(fid); fclose(fid); clear fid

%% csvread gives zeros for a header and for labels
f = put("x,y,kind\n1,2,big cat\n3,4,dog\n");
a = csvread(f); b = csvread(f, 1, 0); c = csvread(f, 1, 1);
d = csvread(put("Results\nx,y\n1,2\n"), 2, 0);

%% csvread reads what spreadsheets save
%! differs: Octave misreads semicolons, decimal commas, tabs and quoted numbers
a = csvread(put("1,5;2\n3;4,25\n")); b = csvread(put("1\t2\n3\t4\n"));
c = csvread(put("\"1.5\",\"1,200.5\"\n\"3\",\"4\"\n,\n"));
%! expect
a = [1.5 2; 3 4.25]; b = [1 2; 3 4]; c = [1.5 1200.5; 3 4];

%% csvread refuses a title above the header
%! differs: Octave gives a second row of zeros, which passes for data
try, csvread(put("Results\nx,y\n1,2\n")); refused = false; catch, refused = true; end
%! expect
refused = true;

%% dlmwrite and csvwrite
dlmwrite('a', [pi 1e20; NaN -Inf]); a = fileread('a');
dlmwrite('a', [1 2], ';', 1, 2); dlmwrite('a', [3 4], '-append', 'delimiter', '\t'); b = fileread('a');
dlmwrite('a', [pi 2], 'precision', 3, 'newline', 'pc'); c = fileread('a');
dlmwrite('a', [1 + 2i, 3], 'precision', '%5.2f'); d = fileread('a');
csvwrite('a', int8([1 2; 3 4])); e = fileread('a'); csvwrite('a', 'ab'); f = fileread('a');
csvwrite('a', [true false], 1, 1); g = fileread('a'); h = csvread('a');

%% importdata of numbers
[a, d1, h1] = importdata(put("1,2\n3,4\n")); [b, d2] = importdata(put("1\t2\n3\t4\n"), '\t');
[c, d3] = importdata(put("1|2\n3|4\n")); e = importdata(put("1,,2\n3,4\n")); [f, d4] = importdata(put("1\n2\n"));
g = importdata(put("1,2+3i\nInf,NaN\n"));

%% importdata with headers and labels
[a, d, h] = importdata(put("title\na,b\n1,2\n")); b = importdata(put("a b\n1  2\n3 4\n"));
c = importdata(put("n,a,b\nx,1,2\ny,3,4\n")); e = importdata(put("1,2,x\n3,4,y\n"));
f = importdata(put("1,2\n3,4\n5,6"), ',', 1); g = importdata(put("hello\nworld\n"));
k = importdata(put("Run 7 of 9\n1 2\n3 4\n"), ' ', 1);

%% importdata of other files
x = 1; save -v7 a.mat x; a = importdata('a.mat');
imwrite(uint8([1 2]), 'a.png'); b = importdata('a.png');

%% textscan of words and numbers
a = textscan("Bunny Bugs   5.5\nDuck Daffy  -7.5e-5\nPenguin Tux   6", '%s %s %f');
b = textscan("1 2\n3 4"); c = textscan("1 2\n3 4\n", '%f %f'); d = textscan('', '%f %s');
e = textscan("1 2 3\n4 5 6\n", ''); f = textscan('1.5 300 2 1+2i', '%d %u8 %f32 %n');

%% textscan with delimiters
a = textscan("1,a b\n2,c\n3", '%d %s', 'delimiter', ',');
b = textscan("1,2\n3\n4,\n,5\n\n6,7,\n", '%f %f', 'delimiter', ',');
c = textscan("a , b\n\nc,\n", '%s', 'delimiter', ','); d = textscan("a b\n\n c\n", '%s', 'delimiter', '\n');
e = textscan("1,,,2\n3,4\n", '%f %f', 'delimiter', ',', 'MultipleDelimsAsOne', 1);
f = textscan("1::2\r\n3::4\r\n", '%f %f', 'delimiter', {'::'});

%% textscan with options
a = textscan("x y\n1 2 a\n3 4 b\n", '%f %f %s', 'HeaderLines', 1, 'CollectOutput', 1);
b = textscan("% note\n1,n/a\n,4 % more\n", '%f %f', 'delimiter', ',', 'CommentStyle', '%', 'TreatAsEmpty', 'n/a', 'EmptyValue', -1);
c = textscan("1 /* two */ 3", '%f', 'CommentStyle', {'/*', '*/'});

%% textscan's other conversions
a = textscan('"a ""b""",c', '%q %q', 'delimiter', ','); b = textscan('abc12 de3', '%[a-z]%d');
c = textscan("L1 9\nL2 8\n", 'L%d %*f'); d = textscan('12345 1.239', '%2d%3d %4.1f%*d');
e = textscan('ab cd', '%c'); f = textscan("10:30 x\n11:45 y", '%d:%d %[^\n]');

%% textscan stops at a bad field
a = textscan("1 2\nx 3\n", '%f %f'); b = textscan("1 2\n3 x\n", '%f %f');
textscan('1 x', '%f', 'ReturnOnError', 0)

%% textscan passes over blank lines
%! differs: Octave reads a blank line as NaN, and shifts every later column
a = textscan("1 2\n\n3 4\n", '%f %f');
%! expect
a = {[1; 3], [2; 4]};

%% textscan of regular lines
a = textscan("1,big cat \n2, dog\n3,\n", '%f %s', 'delimiter', ','); b = textscan("a 1\r\nb 2\r\n", '%s %f');

%% textscan in parts from a file
fid = fopen(put("1 2\n3 4\nend\n"));
[a, at] = textscan(fid, '%f %f', 1); b = textscan(fid, '%f %f'); c = fgetl(fid); fclose(fid); clear fid

%% strread
[a, b] = strread('a 1 b 2', '%s %d'); c = strread("a b\n\n c\n", '%s', 'delimiter', "\n");
[d, e] = strread('1,,3,4', '%f %f', 'delimiter', ','); [f, g] = strread('a:1 b:2', '%s:%d');
h = strread('1 2 3'); [i, j] = strread("1 2 # no\n3 4\n", '%f %f', 'commentstyle', 'shell');
[k, l] = strread('1 x y 2', '%f %s');

%% strread with too few outputs
a = strread('1 2', '%f %f')

%% textread
f = put("n v\na 1\nb 2\n"); [a, b] = textread(f, '%s %f', 'headerlines', 1);
c = textread(f, '%s', 'delimiter', '\n'); d = textread(put("1 2\n3 4\n"), '');

%% a label that ends in a digit is no decimal comma
f = put("week,sales\nWeek 1,52\nWeek 2,60\nWeek 3,71\n");
a = csvread(f, 1, 1); b = dlmread(f, ',', 1, 1); c = importdata(f, ',', 1).data; d = csvread(f);
e = dlmread(f); g = importdata(f).data; h = csvread(put("a;1,5\nb;2,6\n"), 0, 1);
k = importdata(put("Week 1\t52\nWeek 2\t60\n"));

%% two readings that both fit are refused
%! differs: Octave takes one in silence
refused = [];
for text = {"1,2 3,4\n", "1 250,3\n", "1\t\t3\n4\t5\t\n"}
  try, x = load(put(text{1})); refused(end + 1) = 0; catch, refused(end + 1) = 1; end
end
clear x text
%! expect
refused = [1 1 1];

%% empty cells between tabs keep their columns
a = importdata(put("1\t\t3\n4\t5\t\n")); b = dlmread('data.txt', '\t');
c = importdata(put("1\t\t3\n4\t\t6\n")); d = load('data.txt'); e = dlmread('data.txt');
f = importdata(put("1\t2\n\t\n3\t4\n")); g = importdata(put("x,1,2\ny,,4\n"));

%% importdata of words with a number among them
a = importdata(put("aaaa 11\nbb 22\n")); b = importdata('data.txt', ' ');
c = importdata(put("the 3 cats\nand 4 dogs\n")); d = importdata(put("a,b\nx,1,2\n"));

%% importdata finds a column of numbers beside labels
%! differs: Octave finds no separator unless it stands between digits, and gives lines of text
a = importdata(put("ann,1\nbob,2\n"));
%! expect
a = importdata(put("ann,1\nbob,2\n"), ',');

%% dlmread of a number before letters
a = dlmread(put("1,2jack,3in,4kg\n"));

%% dlmread reads Infinity
%! differs: Octave reads it as 0
a = dlmread(put("1,Infinity\n"));
%! expect
a = [1 Inf];

%% textscan goes on past a dash
text = "ann,1,2\nbob,-,5\ncy,7,+\n";
a = textscan(text, '%s %f %f', 'Delimiter', ','); b = textscan(strrep(text, ',', ' '), '%s %d %f');
c = textscan(text, '%s %f %f', 'Delimiter', ',', 'EmptyValue', 9, 'ReturnOnError', 0);
d = textscan("1,-x\n2,3\n", '%f %f', 'Delimiter', ','); e = textscan('-i +j', '%f');

%% textscan's count limits lines too
a = textscan("1\n2\n3\n4\n5\n6", '%f %f', 3); b = textscan("a\nb\nc\nd", '%s %s', 2);
c = textscan("1 2 3 4 5 6\n7 8", '%f %f', 2);

%% textscan's exponents and decimals
a = textscan('1x2 1e2', '%f %s', 'ExpChars', 'x'); b = textscan('12345.678', '%10.2f');
try, textscan('1', '%f', 'EndOfLine', "\n\r"); catch c, end

%% textscan with NA as empty, and delimiters at either end
a = textscan("1,NA\n2,3", "%f%f", "delimiter", ",", "treatasempty", "NA");
b = textscan(",,x,,y", "%s", "delimiter", ",", "multipledelimsasone", 1);
c = textscan("1,2\n3,", "%f%f", "delimiter", ",");
d = textscan("1,2,3\n4,", "%f%f%f", "delimiter", ",");
e = textscan("1 2 3", "%f%f", "collectoutput", true);

%% strread with a number for each output
warning("off", "all");
[a, b] = strread("1 2 3 4");
