% Predicates, class conversion, equality and argument checks.

%% isnumeric
r1 = cellfun(@(x) isnumeric(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% isfloat
r1 = cellfun(@(x) isfloat(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% isinteger
r1 = cellfun(@(x) isinteger(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% isreal
r1 = cellfun(@(x) isreal(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% iscomplex
r1 = cellfun(@(x) iscomplex(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% islogical
r1 = cellfun(@(x) islogical(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% isbool
r1 = cellfun(@(x) isbool(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% ischar
r1 = cellfun(@(x) ischar(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% iscell
r1 = cellfun(@(x) iscell(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% isstruct
r1 = cellfun(@(x) isstruct(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% isobject
r1 = cellfun(@(x) isobject(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% is_function_handle
r1 = cellfun(@(x) is_function_handle(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)});

%% class
r1 = cellfun(@(x) class(x), {1, 1:2, single(1), 1i, int8(1), true, [true false], "a", [], {}, struct(), @sin, sparse(1)}, "UniformOutput", false);

%% isa
r1 = isa(1, "double");
r2 = isa(int8(1), "integer");
r3 = isa(true, "numeric");
r4 = isa(single(1), {"float", "double"; "numeric", "single"});
r5 = isa(@sin, "function_handle");

%% refused: isa(1, 1)
r1 = isa(1, 1);

%% isnan
r1 = isnan(1);
r2 = isnan([0 NaN NA Inf -Inf]);
r3 = isnan(single([NaN Inf]));
r4 = isnan([complex(1, NaN), complex(Inf, 1)]);
r5 = isnan(int8(1));
r6 = isnan("ab");
r7 = isnan([]);
r8 = isnan(sparse([0 NaN Inf]));

%% refused: isnan({1})
r1 = isnan({1});

%% isna
r1 = isna(1);
r2 = isna([0 NaN NA Inf -Inf]);
r3 = isna(single([NaN Inf]));
r4 = isna([complex(1, NaN), complex(Inf, 1)]);
r5 = isna(int8(1));
r6 = isna([]);
r7 = isna(sparse([0 NaN Inf]));

%% refused: isna("ab")
r1 = isna("ab");

%% refused: isna({1})
r1 = isna({1});

%% isinf
r1 = isinf(1);
r2 = isinf([0 NaN NA Inf -Inf]);
r3 = isinf(single([NaN Inf]));
r4 = isinf([complex(1, NaN), complex(Inf, 1)]);
r5 = isinf(int8(1));
r6 = isinf("ab");
r7 = isinf([]);
r8 = isinf(sparse([0 NaN Inf]));

%% refused: isinf({1})
r1 = isinf({1});

%% isfinite
r1 = isfinite(1);
r2 = isfinite([0 NaN NA Inf -Inf]);
r3 = isfinite(single([NaN Inf]));
r4 = isfinite([complex(1, NaN), complex(Inf, 1)]);
r5 = isfinite(int8(1));
r6 = isfinite("ab");
r7 = isfinite([]);
r8 = isfinite(sparse([0 NaN Inf]));

%% refused: isfinite({1})
r1 = isfinite({1});

%% isindex
r1 = isindex([1 3]);
r2 = isindex(0);
r3 = isindex(1.5);
r4 = isindex(3, 2);
r5 = isindex([true false]);
r6 = isindex("a");
r7 = isindex({1});
r8 = isindex([]);

%% double
r1 = double([-2.5 0.5 1.4 300]);
r2 = double([NaN Inf -Inf 1e30]);
r3 = double("a");
r4 = double(true);
r5 = double(int16([-300 300]));

%% single
r1 = single([-2.5 0.5 1.4 300]);
r2 = single([NaN Inf -Inf 1e30]);
r3 = single("a");
r4 = single(true);
r5 = single(int16([-300 300]));

%% int8
r1 = int8([-2.5 0.5 1.4 300]);
r2 = int8([NaN Inf -Inf 1e30]);
r3 = int8("a");
r4 = int8(true);
r5 = int8(int16([-300 300]));

%% int16
r1 = int16([-2.5 0.5 1.4 300]);
r2 = int16([NaN Inf -Inf 1e30]);
r3 = int16("a");
r4 = int16(true);
r5 = int16(int16([-300 300]));

%% int32
r1 = int32([-2.5 0.5 1.4 300]);
r2 = int32([NaN Inf -Inf 1e30]);
r3 = int32("a");
r4 = int32(true);
r5 = int32(int16([-300 300]));

%% int64
r1 = int64([-2.5 0.5 1.4 300]);
r2 = int64([NaN Inf -Inf 1e30]);
r3 = int64("a");
r4 = int64(true);
r5 = int64(int16([-300 300]));

%% uint8
r1 = uint8([-2.5 0.5 1.4 300]);
r2 = uint8([NaN Inf -Inf 1e30]);
r3 = uint8("a");
r4 = uint8(true);
r5 = uint8(int16([-300 300]));

%% uint16
r1 = uint16([-2.5 0.5 1.4 300]);
r2 = uint16([NaN Inf -Inf 1e30]);
r3 = uint16("a");
r4 = uint16(true);
r5 = uint16(int16([-300 300]));

%% uint32
r1 = uint32([-2.5 0.5 1.4 300]);
r2 = uint32([NaN Inf -Inf 1e30]);
r3 = uint32("a");
r4 = uint32(true);
r5 = uint32(int16([-300 300]));

%% uint64
r1 = uint64([-2.5 0.5 1.4 300]);
r2 = uint64([NaN Inf -Inf 1e30]);
r3 = uint64("a");
r4 = uint64(true);
r5 = uint64(int16([-300 300]));

%% conversions of other values
r1 = double(sparse(true));
r2 = single(1i);
r3 = double(complex(1, 0));
r4 = uint64(intmax("int64"));

%% refused: int8(1i)
r1 = int8(1i);

%% refused: double({1})
r1 = double({1});

%% refused: int8(struct())
r1 = int8(struct());

%% logical
r1 = logical([0 2 -1]);
r2 = logical(int8([0 1]));
r3 = logical([]);
r4 = logical(sparse([0 2]));
r5 = logical(1i);

%% refused: logical(NaN)
r1 = logical(NaN);

%% refused: logical("a")
%! any message
r1 = logical("a");

%% refused: logical({1})
r1 = logical({1});

%% cast
r1 = cast(300.5, "uint8");
r2 = cast(int8(1), "single");
r3 = cast([97 98], "char");
r4 = cast(2, "logical");
r5 = cast(1.5, "like", int8(1));
r6 = cast(1, "like", 1i);
r7 = cast(1, "like", sparse(1));

%% refused: cast(1, "cell")
r1 = cast(1, "cell");

%% refused: cast({1}, "double")
r1 = cast({1}, "double");

%% typecast
r1 = typecast(single(1), "uint32");
r2 = typecast([1; 2], "uint16");
r3 = typecast(uint8([1 0 0 1]), "uint16");
r4 = typecast("ab", "int16");
r5 = typecast(uint8(97), "char");
r6 = typecast([1 2], "double complex");
r7 = typecast(1i, "double");
r8 = typecast([], "int8");
r9 = typecast(ones(2), "int8");

%% refused: typecast(uint8(1), "double")
r1 = typecast(uint8(1), "double");

%% refused: typecast(1, "logical")
r1 = typecast(1, "logical");

%% refused: typecast(1, "text")
r1 = typecast(1, "text");

%% bitpack, bitunpack and swapbytes
r1 = bitunpack(uint8(5));
r2 = bitpack(bitunpack([pi 1]), "double");
r3 = swapbytes(uint16([1 256]));

%% refused: bitpack(true, "uint8")
r1 = bitpack(true, "uint8");

%% isequal
r1 = isequal(1, 1);
r2 = isequal([1 2], [1 2], [1 3]);
r3 = isequal([1 2], [1; 2]);
r4 = isequal("a", 97);
r5 = isequal(true, int8(1));
r6 = isequal(NaN, NaN);
r7 = isequal([], "");
r8 = isequal([], {});
r9 = isequal([], zeros(0, 1));
r10 = isequal({1, {"a", NaN}}, {1, {"a", NaN}});
r11 = isequal({1}, 1);
r12 = isequal(struct("a", 1, "b", 2), struct("b", 2, "a", 1));
r13 = isequal(struct("a", 1), struct("b", 1));
r14 = isequal(@sin, @sin);
r15 = isequal(@sin, @cos);
r16 = isequal(@(x) x, @(x) x);
r17 = isequal(sparse([1 0]), [1 0]);
r18 = isequal(sparse([1 0]), sparse([1 2]));
r19 = isequal(single(0.1), 0.1);
r20 = isequal(containers.Map("a", 1), containers.Map("a", 1));
r21 = isequal(containers.Map("a", 1), containers.Map("a", 2));

%% refused: isequal(1)
%! any message
r1 = isequal(1);

%% isequaln
r1 = isequaln(1, 1);
r2 = isequaln([1 2], [1 2], [1 3]);
r3 = isequaln([1 2], [1; 2]);
r4 = isequaln("a", 97);
r5 = isequaln(true, int8(1));
r6 = isequaln(NaN, NaN);
r7 = isequaln([], "");
r8 = isequaln([], {});
r9 = isequaln([], zeros(0, 1));
r10 = isequaln({1, {"a", NaN}}, {1, {"a", NaN}});
r11 = isequaln({1}, 1);
r12 = isequaln(struct("a", 1, "b", 2), struct("b", 2, "a", 1));
r13 = isequaln(struct("a", 1), struct("b", 1));
r14 = isequaln(@sin, @sin);
r15 = isequaln(@sin, @cos);
r16 = isequaln(@(x) x, @(x) x);
r17 = isequaln(sparse([1 0]), [1 0]);
r18 = isequaln(sparse([1 0]), sparse([1 2]));
r19 = isequaln(single(0.1), 0.1);
r20 = isequaln(containers.Map("a", 1), containers.Map("a", 1));
r21 = isequaln(containers.Map("a", 1), containers.Map("a", 2));

%% refused: isequaln(1)
%! any message
r1 = isequaln(1);

%% common_size
[r1, r2, r3] = common_size(1, [1 2; 3 4]);
[r4, r5, r6] = common_size([1 2], [1; 2]);
[r7, r8, r9] = common_size(1, 2);

%% validateattributes
validateattributes([1 2 3], {"numeric"}, {"row", "vector", "2d", "positive", "integer", "increasing", "<=", 3, "size", [1 NaN]});
validateattributes(eye(2), {"float"}, {"square", "diag", "binary", "real", "finite", "numel", 4});

%% refused: validateattributes(1, {"char", "cell"}, {})
validateattributes(1, {"char", "cell"}, {});

%% refused: validateattributes(1, {"char"}, {}, "f", "v", 2)
validateattributes(1, {"char"}, {}, "f", "v", 2);

%% refused: validateattributes(1, {}, {"even"}, 2)
validateattributes(1, {}, {"even"}, 2);

%% refused: validateattributes([], {}, {"nonempty"}, "f")
validateattributes([], {}, {"nonempty"}, "f");

%% refused: validateattributes([2 1], {}, {"nondecreasing"})
validateattributes([2 1], {}, {"nondecreasing"});

%% refused: validateattributes(1, {}, {">", 2})
validateattributes(1, {}, {">", 2});

%% refused: validateattributes(1, {}, {"size", [2 NaN]})
validateattributes(1, {}, {"size", [2 NaN]});

%% refused: validateattributes(1, {}, {"ncols", 2})
validateattributes(1, {}, {"ncols", 2});

%% refused: validateattributes(1, {}, {"shiny"})
validateattributes(1, {}, {"shiny"});

%% equality across classes
r1 = isequal(int64(2)^53 + 1, 2^53);
r2 = isequal(single(0.1i), 0.1i);

%% validateattributes compares with an array of bounds
validateattributes([1 2], {}, {'>', [0 1]});
try, validateattributes([1 2], {}, {'>', [0 2]}); a = 0; catch, a = 1; end

%% sizes with trailing ones in validateattributes
validateattributes(ones(2, 3), {}, {"size", [2 NaN NaN]});
a = 1;

%% cast keeps a number complex
a = cast(complex(3, 0), "like", single(1));
