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
