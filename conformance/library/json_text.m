%% jsondecode makes arrays of what is regular
a = jsondecode('{"a b":[1,2,null],"c":[[1,2],[3,4]],"d":[{"x":1},{"x":2}],"e":[{"x":1},{"y":2}],"f":["a",1]}');
b = jsondecode('{"g":[true,false],"h":null,"i":[],"j":"","k":[[1,2],[3]],"l":{},"n":[true,null],"q":[[]]}');
c = jsondecode('[[[1,2],[3,4],[5,6]],[[7,8],[9,10],[11,12]]]');
d = {jsondecode('[[1,2]]'), jsondecode('[[1,2],[true,false]]'), jsondecode('[NaN,-Inf]'), jsondecode('"Inf"')};
e = jsondecode('{"1a":1}', 'makeValidName', false);

%% jsondecode of a broken text
jsondecode('{"a":}')

%% jsonencode
a = jsonencode(struct('a', [1 2; 3 4], 'b', "x\n", 'c', {{1, 'a', []}}, 'd', true, 'e', NaN, 'f', pi, 'h', 1e-7));
b = jsonencode(struct('i', int8([1; 2]), 'j', ['ab'; 'cd'], 'k', struct('x', {1, 2}), 'l', '', 'n', 1e15));
c = {jsonencode(containers.Map({'a', 'b'}, {1, 2})), jsonencode([1 Inf], 'ConvertInfAndNaN', false), jsonencode(ones(2, 1, 2))};
d = jsonencode(struct('a', [1 2], 'b', {{}}), 'PrettyPrint', true);

%% jsonencode writes the shortest digits that give the number back
%! differs: Octave's JSON library sometimes writes one digit more, for the same number
a = jsonencode(1.562224439015374);
%! expect
a = '1.562224439015374';

%% jsonencode keeps very large and very small numbers
%! differs: Octave writes other numbers
a = jsonencode([1e20, -2.5e-17]);
%! expect
a = '[100000000000000000000,-2.5e-17]';
