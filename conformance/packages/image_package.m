%! octave 7.3
%! tolerance 1e-12: the sums are taken in another order
% pyoctlike's own functions are on trial, whatever is installed.
setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');
pkg load image
D = reshape(0.5 + 0.45 * sin((1:108) .^ 1.2), 9, 12); U = uint8(255 * D); B = D > 0.55; C = cat(3, U, 255 - U, U / 2);

%% classes and ranges
a = im2uint8(D); b = im2uint16(U); c = im2uint8(B); d = mat2gray(U); e = mat2gray(D, [0.7 0.2]); f = mat2gray([4 4]);
g = imcomplement(U); h = imcomplement(D); k = imcomplement(B); m = imabsdiff(U, 255 - U); n = im2uint8(uint16(65535 * D));

%% thresholds
a = graythresh(U); b = graythresh(D); c = graythresh(C); d = im2bw(U, a); e = im2bw(D); f = im2bw(C, 0.4);
g = im2bw(uint8(126:129)); h = graythresh(uint8([0 0; 200 200])); k = im2bw(uint8(100:104), 0.399); m = graythresh(uint16(65535 * D));

%% histograms
[a, b] = imhist(U); [c, d] = imhist(D, 10); [e, f] = imhist(B); [g, h] = imhist(U, 16);
k = histeq(D); m = histeq(U, 16); n = histeq(D / 4);

%% imadjust
a = imadjust(D, [0.2; 0.8]); b = imadjust(U, [0.1 0.7], [1 0], 0.5); c = imadjust(C, [], [], 2);

%% imnoise
rand('state', 2); randn('state', 2);
a = imnoise(D, 'gaussian'); b = imnoise(U, 'salt & pepper', 0.3); c = imnoise(U, 'speckle'); d = imnoise(C, 'gaussian', 0.1, 0.02);

%% fspecial
a = fspecial('average', [2 3]); b = fspecial('gaussian'); c = fspecial('gaussian', [4 7], 1.5); d = fspecial('log');
e = fspecial('log', 7, 1); f = fspecial('laplacian', 0); g = fspecial('unsharp'); h = fspecial('sobel'); k = fspecial('prewitt');
m = fspecial('log', [4 6], 1);

%% padarray
a = padarray(U, [1 2]); b = padarray(D, 2, 7, 'pre'); c = padarray(B, [1 1], 'replicate', 'post');
d = padarray([1 2; 3 4], [3 5], 'symmetric'); e = padarray(C, [1 1], 'circular'); f = padarray(D, [2 2], 'reflect'); g = padarray(1:2, [0 0 1]);

%% imfilter
K = [1 2 3 4; 0 -1 2 1] / 7.3;
a = imfilter(D, K); b = imfilter(U, K, 'replicate'); c = imfilter(C, magic(3) / 47, 'symmetric'); d = imfilter(D, K, 'conv');
e = imfilter(D, magic(3), 'full'); f = imfilter(D, K', 2); g = imfilter(B, ones(3) / 9); h = imfilter(single(D), K);

%% medfilt2
a = medfilt2(U); b = medfilt2(D, [3 5], 'symmetric'); c = medfilt2(B); d = medfilt2(D, 'replicate');

%% morphology
S = [1 1 0 1; 0 1 1 0];
a = imerode(B, ones(2)); b = imdilate(B, S); c = imerode(U, S); d = imdilate(D, S'); e = imopen(U, ones(3)); f = imclose(B, S);
g = imdilate(C, ones(3)); h = bwperim(~B); k = bwperim(~B, 8); m = imdilate(-D, [1 0 0]); n = imerode(D, [1 0 0]);

%% bwlabel
[a, b] = bwlabel(D > 0.8); [c, d] = bwlabel(B, 4); [e, f] = bwlabel(B'); [g, h] = bwlabel(sin(reshape(1:900, 30, 30) .^ 2) > 0.3, 4);
k = bwlabel(sin(reshape(1:3600, 60, 60) .^ 2) > 0.4); [m, n] = bwlabel(zeros(2));

%% imresize
a = imresize(D, 2); b = imresize(D, 0.5); c = imresize(C, [5 7]); d = imresize(D, 1.3, 'bilinear'); e = imresize(U, 0.5, 'nearest');
f = imresize(D, [NaN 5]); g = imresize(D, 0.4, 'bilinear', 'Antialiasing', false); h = imresize(B, 1.5, 'nearest');
k = imresize(U, [20 5], 'nearest'); m = imresize(D, 0.5, 'box'); n = imresize(U, 2, 'bilinear');
p = imresize(D, 0.3, 'bilinear'); q = imresize(D, 0.3, 'nearest', 'Antialiasing', true); r = imresize(D, [4 20]);

%% imrotate and imcrop
a = imrotate(U, 90); b = imrotate(C, 180); c = imrotate(D, 25); d = imrotate(D, -40, 'bilinear'); e = imrotate(C, 110, 'bilinear', 'crop');
f = imrotate(B, 10, 'nearest', 'crop'); g = imcrop(C, [2 3 4 2]); h = imcrop(D, [1.6 2 1.6 1]); k = imrotate(D, 45); m = imrotate(magic(5), 30);

%% connectivity and ordered filters
a = conndef(4); b = conndef(18); c = conndef(3, 'maximal'); d = conndef(1, 'minimal');
e = __spatial_filtering__(D, true(2, 3), 'ordered', zeros(2, 3), 2);
f = __spatial_filtering__(U, logical([1 0 1 1; 0 1 1 0]), 'ordered', zeros(2, 4, 'uint8'), 5);

%% top and bottom hats
a = imtophat(U, ones(3)); b = imbothat(D, ones(2)); c = imtophat(B, ones(2)); d = imbothat(B, ones(3));

%% edges by gradients
[a, t] = edge(D); b = edge(U, 'prewitt', 0.1); c = edge(D, 'sobel', 0.1, 'vertical'); d = edge(D, 'sobel', 0.1, 'horizontal', 'nothinning');

%% restoring and matching
[a, noise] = wiener2(D); b = wiener2(U, [3 5], 0.01); c = deconvwnr(D, [1 2; 3 4] / 10, 0.01); d = deconvwnr(U, ones(3) / 9, 0.1);
e = normxcorr2(D(2:4, 3:6), D); f = impyramid(D, 'reduce'); g = impyramid(C, 'reduce'); h = impyramid(D(1:4, 1:5), 'expand');

%% regionprops
a = regionprops(B); b = regionprops(bwlabel(B, 4), {'Centroid', 'Image'}); c = regionprops(false(2));
d = regionprops(bwlabel(B), 'PixelIdxList', 'PixelList'); d = {d.PixelIdxList; d.PixelList};
for name = {'Eccentricity', 'EquivDiameter', 'Extent', 'MajorAxisLength', 'MinorAxisLength'}
  each.(name{1}) = regionprops(B, name{1});
end

%% bwmorph
for name = {'bothat', 'clean', 'close', 'dilate', 'erode', 'fill', 'majority', 'open', 'remove', 'tophat'}
  each.(name{1}) = {bwmorph(D > 0.3, name{1}), bwmorph(D > 0.85, name{1}, 2)};
end

%% structuring elements
for shape = {{'disk', 2, 0}, {'square', 2}, {'diamond', 2}, {'rectangle', [1 3]}, {[1 0; 1 1]}, ...
             {'line', 6, 30}, {'line', 4, 90}, {'line', 7, 115}, {'line', 9, -20}, {'line', 1, 10}}
  se = strel(shape{1}{:}); disp(class(se)); disp(getnhood(se)); disp(sum(imdilate(U, se))); disp(sum(imopen(B, se)));
end
clear se

%% imadjust clips what is below its range
%! differs: with an even gamma the package brightens the darkest pixels again
a = imadjust([0 0.1 0.5], [0.2 0.8], [], 2);
%! expect
a = imadjust([0.2 0.2 0.5], [0.2 0.8], [], 2);

%% imrotate takes the later of two pixels that are equally near
%! differs: in the package rounding decides
J = imrotate(magic(4), 45); centre = J(3, 3); clear J
%! expect
centre = magic(4)(3, 3);
