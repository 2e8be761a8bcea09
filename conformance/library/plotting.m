% Octave needs a graphics toolkit for these; gnuplot will do.
warning('off', 'all');
close all;
set(0, 'defaultfigurevisible', 'off');

%% figures are numbered from 1
a = figure(); b = figure(5); c = figure();
current = gcf();
close(c);
open = isfigure([1 2 5]);
clf(5); drawnow(); shown = ishandle([0 5 77]); also = ishghandle(5); root = groot();
close all
left = isempty(get(0, 'children'));

%% a line's properties
h = plot([3 1 2]);
p = get(h, {'type', 'xdata', 'ydata', 'color', 'linestyle', 'linewidth', 'marker', 'markersize'});
is_child = get(h, 'parent') == gca();
kinds = [isaxes(gca()), isgraphics(h, 'line'), isgraphics(h, 'axes')];
clear h

%% line specs
specs = {'r', 'ko', '--', 'g-.s', 'x:m', '-*c;key;', '.', '.-', 'b^'};
for k = 1:numel(specs)
  p(k, :) = get(plot(1:2, specs{k}), {'color', 'linestyle', 'marker', 'displayname'});
end

%% set and get
h = plot(1:3, 'LineWidth', 2, 'MarkerFaceColor', 'y');
set(h, 'ydata', [4 5 6], 'Color', [0 0.5 1], 'userdata', {1, 'a'}, 'tag', 'mine');
set(h, struct('marker', 'o'));
p = get(h, {'linewidth', 'markerfacecolor', 'ydata', 'color', 'userdata', 'marker'});
found = findobj('tag', 'mine') == h;
delete(h);
alive = ishghandle(h);
clear h

%% plot of matrices and complex numbers
a = get(plot([1 2; 3 4; 5 6]), 'ydata');
b = get(plot([1 2 3], [1 2 3; 4 5 6]), 'ydata');
c = get(plot([1+2i, 3+4i]), {'xdata', 'ydata'});
d = numel(plot(1:2, 1:2, 'r', 1:3, 1:3));
e = numel(plot([], []));
f = get(plot3(1:2, 3:4, 5:6), 'zdata');
g = get(line([0 1], [2 3]), 'ydata');

%% hold keeps lines and goes on with the colours
plot(1:2); hold on; plot(1:2, 'r');
color = get(plot(1:2), 'color');
held = ishold(); count = numel(findobj(gca(), 'type', 'line'));
hold off; plot(1:2);
after = numel(get(gca(), 'children'));
cla(); newplot();
none = numel(get(gca(), 'children'));

%% default colour order
set(gcf(), 'DefaultAxesColorOrder', [1 0 0; 0 1 0]);
colors = get(plot(magic(3)), 'color');

%% automatic limits and ticks
ends = {[0 97; 0.3 8.2], [1 100; -3 22], [0 13; 0 150], [5 23; 1e3 7.3e3], [5 5; 0 0], ...
        [-0.83 1.07; -0.77 1.11], [1e-3 2e-3; -5e6 -1e5]};
for k = 1:numel(ends)
  plot(ends{k}(1, :), ends{k}(2, :));
  p(k, :) = {axis(), xticks(), yticks()};
end

%% logarithmic axes
semilogy([1 2], [3 4000]); a = ylim(); t = yticks();
semilogx([1 200], [3 4]); b = get(gca(), {'xscale', 'yscale'});
loglog([1 200], [3 40]); c = axis();

%% limits that were set
plot(1:3); axis([0 5 -1 4]); a = axis();
xlim([1 2]); b = xlim(); mode = xlim('mode');
zlim([0 3]); z = zlim();
axis auto; c = axis();
plot([1.1 2.7], [3.3 4.6]); axis tight; d = axis();

%% ticks and their labels
plot(1:3); automatic = xticklabels();
xticks([1 3]); yticks([2 2.5]); t = [xticks(), yticks()];
set(gca(), 'yticklabel', {'a'; 'b'}); labels = yticklabels();

%% switches of the axes
plot(1:3); grid on; box off; axis ij; axis off;
p = get(gca(), {'xgrid', 'ygrid', 'box', 'ydir', 'visible'});
grid; g = get(gca(), 'xgrid');
daspect([1 2 1]); d = daspect();
pbaspect([2 1 1]); b = get(gca(), 'plotboxaspectratiomode');
view(3); [azimuth, elevation] = view();
view(10, 20); v = get(gca(), 'view');

%% labels
plot(1:3); title('x^2 at 50%'); xlabel('\theta_0', 'fontsize', 14); ylabel('$'); zlabel('z');
t = get(get(gca(), 'title'), 'string');
x = get(get(gca(), 'xlabel'), {'string', 'fontsize'});
p = get(text(1, 2, 'here'), {'string', 'position', 'horizontalalignment'});

%% legend names the lines
h = plot(1:2, 1:2, 1:2, 3:4);
place = get(legend('position', 'velocity', 'location', 'northwest'), 'location');
names = get(h, 'displayname');
clear h

%% subplots are found again, and replace what they overlap
same = subplot(2, 2, 1) == subplot(221);
subplot(2, 2, 2); subplot(2, 2, 4);
three = numel(get(gcf(), 'children'));
subplot(2, 1, 1);
two = numel(get(gcf(), 'children'));
place = get(axes('position', [0.1 0.2 0.3 0.4]), 'position');

%% images
h = imagesc(magic(4)); a = axis(); c = caxis(); p = get(h, {'type', 'cdata', 'cdatamapping'});
direction = get(gca(), 'ydir');
imagesc(magic(4), [-1 1]); d = caxis();
caxis([0 5]); e = clim();
image([10 30], [1 2], ones(2, 3)); b = axis();
imshow(uint8([0 9; 9 0])); f = double(caxis());
clear h

%% colormap
colormap(gray(4)); a = colormap(); n = rows(jet());
colormap hot; b = colormap();

%% surfaces
h = surf(peaks(9)); a = axis(); c = caxis(); v = get(gca(), 'view');
shading interp; p = get(h, {'type', 'facecolor', 'edgecolor'});
m = get(mesh(magic(3)), {'zdata', 'edgecolor'});
pcolor(magic(4)); b = axis();
clear h

%% contour gives the curves
c = contour(magic(4), [5 9]); a = axis();
d = contour3(magic(3), 2);

%% the extent of other plots
bar([1 2 3]); a = axis(); t = xticks();
stem(0:7, 1:8); b = axis();
c = get(stairs([1 3 2]), 'ydata')(:);
scatter(1:3, [2 5 9]); d = axis();
errorbar(1:3, [1 2 3], [1 1 1]); e = axis();
pie([1 2]); f = axis();
spy(eye(3)); g = axis();
fill([0 2 2], [0 0 3], 'r'); h = axis();
clf(); k = get(patch([0 1 1], [0 0 1], 'g'), {'xdata', 'facecolor'});
r = get(rectangle('position', [1 2 3 4]), 'position');

%% plot of vectors of two lengths
plot(1:3, 1:4)

%% plot of a matrix that does not fit
plot(1:3, ones(2))

%% plot without data
plot('r')

%% a property without a value
plot(1:3, 'color')

%% an unknown property of a line
%! any message
plot(1:3, 'foo', 1)

%% an unknown property of axes
set(gca(), 'foo', 1)

%% an unknown colour
set(gca(), 'color', 'foo')

%% get of no handle
get(77, 'color')

%% close of no figure
close(77)

%% figure of no number
figure(1.5)

%% a subplot outside the grid
subplot(2, 2, 5)

%% three axis limits
axis([1 2 3])

%% axis limits in the wrong order
axis([2 1 3 4])

%% xlim in the wrong order
xlim([2 1])

%% an unknown hold state
hold foo

%% an unknown shading
shading foo

%% an unknown colormap
colormap foo

%% a colormap of two columns
colormap([1 2])

%% surf on a grid that does not fit
surf(1:3, 1:3, ones(2))

%% bar of two lengths
bar(1:3, 1:4)

%% stem of two lengths
stem(1:3, 1:4)

%% plot3 of two lengths
plot3(1:3, 1:3, 1:4)

%% saveas of no handle
saveas(77, 'a.png')

%% a single point gets a marker
a = get(plot(1, 2, 'r'), 'marker'); b = get(plot(1:2, 2), 'marker');
c = get(plot(1, 2, '-'), 'marker'); d = get(line(1, 2), 'marker');

%% linked axes share their limits
clf; a = subplot(2, 1, 1); plot(1:3); b = subplot(2, 1, 2); plot(0:9, 10:19);
linkaxes([a b], 'x'); first = [xlim(a), xlim(b), ylim(a), ylim(b)];
xlim(b, [2 4]); second = xlim(a);
linkaxes([a b], 'off'); xlim(b, [0 1]); third = xlim(a);
clear a b; clf

%% zoom narrows the limits
plot(1:3); zoom(2); ends = axis(); clf

%% a line that is left out of the limits
plot(1:3, 'xliminclude', 'off'); hold on; plot([5 6], [1 2]); ends = axis(); clf

%% line styles take turns after the colours
set(gca(), 'linestyleorder', {'-', '--'}, 'colororder', [1 0 0; 0 1 0], 'nextplot', 'add');
styles = get(plot(magic(5)), 'linestyle'); clf

%% positions follow their units
axes('position', [0.25 0.25 0.5 0.5]); set(gca(), 'units', 'pixels');
pixels = get(gca(), 'position')(3:4);
set(gca(), 'units', 'normalized'); back = get(gca(), 'position'); clf

%% a patch has both its corners and its faces
a = get(patch([0 1 1], [0 0 1], 'r'), {'faces', 'vertices'});
b = get(patch('faces', [1 2 3], 'vertices', [0 0; 1 0; 1 1]), {'xdata', 'ydata'}); clf

%% a colorbar spans the colour limits
imagesc(magic(3)); caxis([2 8]); ends = get(colorbar(), 'ylim'); clf

%% levels start from the lowest value, and filled contours close along the border
[c, h] = contourf(magic(4), 3); levels = get(h, 'levellist'); d = contourf(peaks(6), [-1 0.5 2]);
[e, h] = contour(magic(4)); lines = get(h, 'levellist'); clear h; clf

%% a formula is sampled at the given number of points
z = get(ezsurf(@(x, y) x + y, [0 1], 7), 'zdata');
x = get(ezplot3(@sin, @cos, @sin, [0 1], 7), 'xdata'); clf

%% hidden, lighting and material
h = mesh(magic(3)); hidden off; a = get(h, 'facecolor'); hidden on; b = get(h, 'facecolor');
h = surf(magic(3)); lighting gouraud; material metal;
c = get(h, {'facelighting', 'diffusestrength', 'specularexponent'});
d = get(light(), {'type', 'position', 'style'}); clear h; clf

%% defaults of properties that are seldom set
a = get(plot(1:2), {'clipping', 'hittest', 'xliminclude'});
b = get(gca(), {'fontname', 'layer', 'projection', 'ticklength', 'linestyleorder'});
c = get(gcf(), {'paperunits', 'papersize'});

%% axis equal widens the limits to fill the box
figure('visible', 'off');
plot([0.3 4.2], [0.1 7.7]); axis equal; a = [axis(), pbaspect()];
xlim([0 1]); b = axis();
plot3([0.3 4.2], [0.1 7.7], [1 2.2]); axis equal; c = axis();
clf; contour(magic(4)); axis equal; d = axis();
clf; plot(1:3); axis equal; axis image; e = axis();
close all

%% dates on an axis
plot(730500.3 + [0 20], [1 2]); datetick; ticks = get(gca, 'xtick'); labels = cellstr(get(gca, 'xticklabel')); limits = xlim;
set(gca, 'xtick', [730501 730510]); datetick('x', 'yyyy-mm-dd', 'keepticks'); kept = cellstr(get(gca, 'xticklabel'));

%% the relatives of an object
h = plot(1:2); a = [ancestor(h, 'figure') == gcf, ancestor(h, {'axes', 'figure'}) == gca, any(allchild(gca) == h)];
b = ancestor(gcf, 'axes'); clear h

%% a waitbar takes no figure's number or place
h = waitbar(0, 'working'); waitbar(0.5, h); waitbar(0.7); f = figure(); same = waitbar(1, h, 'done') == h;
current = gcf; close(h); gone = ~ishandle(h); clear h
