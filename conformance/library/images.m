%% images come back as they were written
rgb = uint8(reshape(0:10:230, 2, 4, 3));
imwrite(rgb, 'a.png'); imwrite(rgb, 'a.bmp'); imwrite(rgb, 'a.tif'); imwrite(rgb(:, :, 1), 'a.pgm');
[a, map, alpha] = imread('a.png'); b = imread('a.bmp'); c = imread('a', 'tif'); d = imread('a.pgm');
e = imread('a.png', 'PixelRegion', {[1 2], [2 3]});

%% doubles, logicals and transparency
imwrite([0 0.5 2], 'a.png'); a = imread('a.png'); imwrite([true false], 'a.png'); b = imread('a.png');
imwrite(uint8([0 255]), 'a.png'); c = imread('a.png');
imwrite(uint8([1 2]), 'a.png', 'Alpha', uint8([3 4])); [d, ~, alpha] = imread('a.png');

%% indexed images
imwrite(uint8([0 1 2]), [1 0 0; 0 0.2 1; 0.4 0 0], 'a.png'); [x, map] = imread('a.png');
rgb = ind2rgb(x, map); [r, g, b] = ind2rgb([1 2; 3 1], map); [y, shades] = gray2ind([0 0.3 1], 4);

%% imfinfo
imwrite(uint8(reshape(1:18, 2, 3, 3)), 'a.png'); info = imfinfo('a.png');
facts = {info.Format, info.Width, info.Height, info.BitDepth, info.ColorType}; clear info

%% a missing image
imread('nothing.png')

%% im2double and rgb2gray
a = {im2double(uint8([0 51])), im2double(uint16(9)), im2double(int16(-5)), im2double(true), im2double(single(2))};
b = im2double(uint8([0 3]), 'indexed'); rgb = reshape(0:20:220, 2, 2, 3);
c = {rgb2gray(uint8(rgb)), rgb2gray(rgb / 255), rgb2gray(single(rgb / 255)), rgb2gray([1 0 0; 0.5 0.2 0.1])};

%% rgb2hsv and hsv2rgb
map = [1 0 0; 0.2 0.9 0.3; 0.1 0.2 0.7; 0.5 0.5 0.5; 0 0 0; 1 0 0.5; 1 1 0];
a = rgb2hsv(map); b = hsv2rgb(a); c = rgb2hsv(uint8(reshape(255 * map(1:6, :), 2, 3, 3))); d = hsv2rgb(c);

%% sound comes back as it was written
y = [0 0.5 -1 1 2 0.3 -0.3]';
audiowrite('a.wav', [y, -y], 8000); [a, rate] = audioread('a.wav'); b = audioread('a.wav', [2 3], 'native');
info = rmfield(audioinfo('a.wav'), 'Filename');
audiowrite('a.wav', y', 100, 'BitsPerSample', 8); c = audioread('a.wav');
audiowrite('a.wav', y, 100, 'BitsPerSample', 32); d = audioread('a.wav');

%% a GIF grows a frame at a time
x = uint8([0 1; 2 1]); map = [1 0 0; 0 0.2 1; 0.4 0 0];
imwrite(x, map, 'a.gif', 'LoopCount', Inf); imwrite(x', map, 'a.gif', 'WriteMode', 'append', 'DelayTime', 0.1);
frames = numel(imfinfo('a.gif')); [first, colors] = imread('a.gif'); rgb = ind2rgb(first, colors);
clear first colors

%% hues that are exact sixths
a = rgb2hsv([0.5 0 0.5; 0 0.5 0.5]) == [5/6 1 0.5; 1/2 1 0.5];

%% sparse stays sparse in colours and expint
a = hsv2rgb(sparse([0 1 0.5]));
b = expint(sparse([1 2]));

%% iscolormap and ind2gray
a = cellfun(@iscolormap, {jet(4), zeros(0, 3), ones(2), uint8([1 2 3]), 'abc', [1i 2 3], ones(2, 3, 2), {1, 2, 3}});
b = ind2gray(uint8([0 1]), [0.1 0.2 0.3; 1 1 0]); c = ind2gray([1 2; 2 1], [0.1 0.2 0.3; 1 1 0]);

%% indexed images from colours
[a, am] = rgb2ind(cat(3, [1 0; 1 0.5], [0 0; 0 0.5], [0 1; 0 0.5])); [b, bm] = rgb2ind(uint8([255 0]), uint8([0 0]), uint8([0 51]));
[c, cm] = cmunique([1 2; 3 1], [1 0 0; 0 1 0; 1 0 0]); [d, dm] = cmunique([0.5 0.2; 0.5 1]);
e = brighten([0.2 0.5 1], 0.5); f = brighten([0.2 0.5 1], -0.5); g = cubehelix(5); h = cubehelix(4, 1, 2, 0.5, 0.8);
