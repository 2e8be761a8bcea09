%% menu needs a title
%! any message
menu(1, 'tea')
