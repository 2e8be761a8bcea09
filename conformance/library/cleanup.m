%% onCleanup runs when its function returns
function work()
  guard = onCleanup(@() disp("cleaned"));
  disp("working");
end
work();
disp("after");

%% onCleanup runs before an error is caught
function work()
  guard = onCleanup(@() disp("cleaned"));
  error("stopped");
end
try
  work();
catch problem
  disp("caught");
end

%% onCleanup waits for its last copy
first = onCleanup(@() disp("cleaned"));
second = first;
clear first
disp("one left");
second = 0;
disp("none left");

%% a function that has caught an error cleans up when it returns
function careful()
  guard = onCleanup(@() disp('cleaned'));
  try, error('my:id', 'failed'); catch, end
end
function with_eval()
  guard = onCleanup(@() disp('cleaned too'));
  eval('error(''failed again'')', '');
end
careful(); disp('after'); [message, id] = lasterr();
with_eval(); disp('after');

%% a local warning state ends with a function that has caught it
function strictly()
  warning('error', 'my:strict', 'local');
  try, warning('my:strict', 'careful'); catch, end
end
strictly();
state = warning('query', 'my:strict');
