%% convhull, delaunay and griddata
x = [0 1 1 0 0.5 0.5]; y = [0 0 1 1 0.4 -1];
[k, area] = convhull(x, y);
triangles = sortrows(sort(delaunay(x, y), 2));
z = x + y .^ 2;
a = griddata(x, y, z, [0.2 0.6 3], [0.3 0.5 0]);
[xi, yi, b] = griddata(x, y, z, [0.2 0.6], [0.3; 0.5; 0.1]);
c = griddata(x, y, z, 0.9, 0.8, 'nearest');

%% divergence and curl
[x, y] = meshgrid([0 1 3], [1 2 4 5]);
u = x .* y; v = x .^ 2 - y .^ 2;
a = divergence(u, v); b = divergence(x, y, u, v);
[c, d] = curl(x, y, u, v); f = curl(u, v);
[x, y, z] = meshgrid(1:2, 1:3, [1 3]);
g = divergence(x, y, z, x .* y, y .* z, z .^ 2);
[cx, cy, cz, w] = curl(x, y, z, x .* y, y .* z, x .* z);

%% convhulln and delaunayn
points = [0 0 0; eye(3); 0.1 0.1 0.1];
[faces, volume] = convhulln(points);
faces = sortrows(sort(faces, 2));
simplices = sortrows(sort(delaunayn(points), 2));

%% searching among points and triangles
x = [0 1 0 1]; y = [0 0 1 1]; t = [1 2 3; 2 4 3];
a = tsearch(x, y, t, [0.2 0.9; 2 1], [0.2 0.8; 2 1]); [b, w] = tsearchn([x; y]', t, [0.2 0.3; 5 5]);
[c, d] = dsearchn([x; y]', [0.9 0.2; 0.5 0.5]); f = tsearch(x, y, t, [0.2 0.9], [0.2 0.8]); e = rectint([0 0 2 2; 5 5 1 1], [1 1 3 3]);

%% values between scattered points
[x, y, z] = meshgrid(0:2); v = x + 2 * y - z;
a = griddata3(x, y, z, v, [0.5 1.2], [0.3 1.1], [1 0.2]); b = griddatan([x(:) y(:) z(:)], v(:), [0.4 1.9 1], 'nearest');
c = griddata([0 1 0 1], [0 0 1 1], [1 2 3 5], 0.3, 0.6, 'v4');

%% Voronoi diagrams, whose order and far ends are free
x = [0 1 0 1 0.4]; y = [0 0 1 1 0.5]; [v, c] = voronoin([x; y]');
inner = sortrows(v(c{5}, :)); is_open = cellfun(@(k) any(k == 1), c);
[vx, vy] = voronoi(x, y); near = all(abs(vx) < 1 & abs(vy) < 1); count = size(vx);
lengths = sort(hypot(diff(vx(:, near)), diff(vy(:, near)))); clear v c vx vy near
