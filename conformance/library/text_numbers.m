%% num2str of one number
a = num2str(pi);
b = num2str(123456.789);
c = num2str(1e15);
d = num2str(1e16);
f = num2str(1e23);
g = num2str(-0);
h = num2str(1e-5);
k = num2str(123456789012.5);
m = num2str(true);
n = num2str([]);
p = num2str('abc');
q = num2str(single(pi));
r = num2str(intmax('int64'));
s = num2str(NaN);
t = num2str(-Inf);
u = num2str(NA);

%% num2str of matrices
a = num2str([1 2; 3 4]);
b = num2str([1 -200 3]);
c = num2str([1.5 -200 3]);
d = num2str([1 NaN]);
f = num2str([1 Inf; 2 3]);
g = num2str([1e15 1]);
h = num2str([1e16 1]);
k = num2str([0.001 0.002]);
m = num2str([1; 10; 100]);
n = num2str(int8([1 -100]));
p = num2str(ones(2, 2, 2));
q = num2str([true false]);

%% num2str with a precision or template
a = num2str(pi, 8);
b = num2str([pi 1; 2 3], 4);
c = num2str([1 2], '%5d');
d = num2str([1 2; 3 4], '%d,');
f = num2str([1 2], '%d\n');
g = num2str([1; 10], '%d');
h = num2str(5, '%d   ');
k = num2str(100, 2);
m = num2str(0.5, '%.2f%%');
n = num2str([1 2; 3 4], '%d %d\n');
try, num2str(1, -1); catch p, end
try, num2str({}); catch q, end

%% num2str of complex numbers
a = num2str(1 + 2i);
b = num2str(pi - 2i);
c = num2str([1+2i 3-40i]);
d = num2str([1.5+2i 3-40i; 1 1]);
f = num2str([1.5+2i 3], 4);
g = num2str([1+2i 3+4i], '%5.1f');
h = num2str([1+2i; 100-3i]);
k = num2str(complex(NaN, Inf));
m = num2str(123456.789 + 1i);
n = num2str(1e23 + 1i);

%% int2str
a = int2str(2.5);
b = int2str([1.5 -200.4; 3 4]);
c = int2str([]);
d = int2str(1e20);
f = int2str([NaN 1]);
g = int2str(true);
h = int2str('a');

%% mat2str
a = mat2str(pi);
b = mat2str([1 2; 3 4.5]);
c = mat2str([true false]);
d = mat2str(true);
f = mat2str(int8([1 2]));
g = mat2str(single(pi));
h = mat2str([1+2i 3]);
k = mat2str([NaN -Inf]);
m = mat2str(pi, 3);
n = mat2str(1e10);
p = mat2str(-0);
q = mat2str(intmax('int64'));
try, mat2str(ones(2, 2, 2)); catch r, end

%% mat2str of empties
a = mat2str([]);
b = mat2str(zeros(0, 3));
c = mat2str(1, []);

%% mat2str with the class
a = mat2str(int8([1 2]), 'class');
b = mat2str(single(pi), 'class');
c = mat2str(pi, 3, 'class');
d = mat2str(true, 'class');
f = mat2str(zeros(1, 0), 'class');
g = mat2str(pi + exp(1) * 1i, [3 5]);

%% str2double
a = str2double('1,000.5');
b = str2double({'1', 1; 'x', ''});
c = str2double(1);
d = str2double([1 2]);
f = str2double('');
g = str2double({});
h = str2double(['1'; 'x']);
k = str2double({'1e400', 'inf', 'Infinity', 'NaN', 'NA', '1d3', '0x10', '1 2', '- 1', '--1', '+-1', '1e', '.', '1.', '-.5E-3', "\t1\n", '1_0', '---1', '-Inf'});

%% str2double of complex numbers
a = str2double({'i', '-j', '1 + i', 'i*2', '2 * i', '2i+1', '1 i', '1+-2i'});
b = str2double('Inf - Infi');
c = str2double('1+2');
d = str2double('i+i');
f = str2double('I');

%% dec2bin
a = dec2bin(0);
b = dec2bin([1 5], 2);
c = dec2bin(-3);
d = dec2bin([-129 1]);
f = dec2bin(2.7);
g = dec2bin(-2.7);
h = dec2bin({1, 2});
k = dec2bin(true);
m = dec2bin(intmax('uint64'));
n = dec2bin(-3, 12);
p = dec2bin(-128);
q = dec2bin(-2^63);
try, dec2bin(1i); catch r, end

%% dec2hex and dec2base
a = dec2hex(-3);
b = dec2hex([255 -300]);
c = dec2hex(2^70);
d = dec2hex(10, 4);
f = dec2base(123, 3);
g = dec2base(123, 'aei');
h = dec2base([-7 3], 10);
k = dec2base(-5, 3);
m = dec2base(-99, 10);
n = dec2base(100 * pi, 16, 4, 6);
p = dec2base(-100 * pi, 16, 4, 6);
q = dec2base(-100 * pi, 16);
try, dec2base(1, 1); catch r, end
try, dec2base(1, 'aa'); catch s, end
try, dec2base(1, 'a b'); catch t, end

%% from other bases
a = bin2dec('1 0 1');
b = bin2dec({'1', '102'});
c = bin2dec('');
d = hex2dec('fF');
f = hex2dec(['1 '; '10']);
g = base2dec('11120', 3);
h = base2dec('yyyzx', 'xyz');
k = base2dec('Y', 'xy');
try, bin2dec(101); catch m, end
try, base2dec('1', 1); catch n, end
try, base2dec('1', [2 3]); catch p, end

%% num2hex and hex2num
a = num2hex([1 2]);
b = num2hex(single(1));
c = num2hex(int16(-2));
d = num2hex('a');
f = num2hex([1 2], 'cell');
g = hex2num('4');
h = hex2num({'4', '3ff'});
k = hex2num(['4'; 'c'], 'single');
m = hex2num('ff', 'int8');
n = hex2num('61', 'char');
try, num2hex(1i); catch p, end
try, hex2num('g'); catch q, end
try, hex2num('12345', 'int8'); catch r, end
try, hex2num('1', 'x'); catch s, end

%% num2str of whole complex numbers beside Inf
a = num2str([complex(Inf, 0), complex(10, 2)]); b = num2str([complex(NaN, 1), complex(1, 2)]);

%% num2str of integers beyond flintmax
a = num2str(int64(2) ^ 53 + int64([3 5]));
