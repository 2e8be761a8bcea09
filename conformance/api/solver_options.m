% optimset and optimget, against Octave's own.

%% pairs keep their order
o = optimset('MaxIter', 400, 'GradObj', 'on');
%> o = optimset('MaxIter', 400, 'GradObj', 'on')

%% keywords
o = optimset('TolX', 1e-3, 'Display', 'off');
%> o = optimset(TolX=1e-3, Display='off')

%% a prefix in any case names an option
o = optimset('grad', 'on', 'MAXI', 5);
%> o = optimset('grad', 'on', 'MAXI', 5)

%% an unknown name is kept as typed
o = optimset('Colour', 3);
%> o = optimset('Colour', 3)

%% an ambiguous name is an error
o = optimset('Max', 3);
%> o = optimset('Max', 3)

%% a dangling name is an error
o = optimset('TolX', 1, 'TolFun');
%> o = optimset('TolX', 1, 'TolFun')

%% a repeated name keeps its last value
o = optimset('TolX', 1, 'TolFun', 2, 'tolx', 3);
%> o = optimset('TolX', 1, 'TolFun', 2, 'tolx', 3)

%% an empty value is kept
o = optimset('TolX', []);
%> o = optimset('TolX', None)

%% pairs update leading options
o = optimset(optimset('TolX', 1, 'TolFun', 2), 'TolX', 5, 'MaxIter', 6);
%> o = optimset(optimset('TolX', 1, 'TolFun', 2), 'TolX', 5, 'MaxIter', 6)

%% merging skips empty fields
o = optimset(optimset('TolX', 1, 'TolFun', 2), optimset('TolX', [], 'TolFun', 4));
%> o = optimset(optimset(TolX=1, TolFun=2), optimset(TolX=None, TolFun=4))

%% no arguments give every name
o = optimset();
%> o = optimset()

%% fminunc's advertised defaults
o = optimset('fminunc');
%> o = optimset('fminunc')

%% fmincg advertises no defaults
o = optimset('fmincg');
%> o = optimset('fmincg')

%% optimget resolves a prefix
o = optimget(optimset('MaxIter', 7), 'maxi');
%> o = optimget(optimset('MaxIter', 7), 'maxi')

%% optimget gives the default for a missing field
o = optimget(optimset('MaxIter', 7), 'TolX', 0.5);
%> o = optimget(optimset('MaxIter', 7), 'TolX', 0.5)

%% optimget gives empty without a default
o = optimget(optimset('MaxIter', 7), 'TolX');
%> o = optimget(optimset('MaxIter', 7), 'TolX')

%% optimget ignores a misspelt field
o = optimget(struct('gradobj', 'on'), 'GradObj', 'off');
%> o = optimget({'gradobj': 'on'}, 'GradObj', 'off')
