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
