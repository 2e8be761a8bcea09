"""Octave's and MATLAB's functions that are left out on purpose, so that errors can say why."""

from __future__ import annotations

_LEFT_OUT = {
    "the shell": """dos exec fork gunzip gzip kill mex mkoctfile perl popen popen2 python shell_cmd
        system tar unix untar unzip waitpid zip""",
    "the network": "ftp urlread urlwrite web weboptions webread webwrite",
    "Java": "javaaddpath javaArray javachk javaclasspath javaMethod javaObject javarmpath",
    "graphical interfaces": """dialog doc edit errordlg getappdata ginput gtext gui_mainfcn guidata
        helpdlg inputdlg listdlg movegui msgbox questdlg setappdata uibuttongroup uicontrol uifigure
        uigetdir uigetfile uimenu uipanel uiputfile uiresume uitable uiwait waitbar waitfor
        warndlg""",
    "animation": """addframe avifile frame2im getframe im2frame movie movie2avi VideoReader
        VideoWriter""",
    "classdef": "inferiorto ismethod isprop metaclass methods properties superiorto",
    "a symbolic toolbox function": """dsolve heaviside ilaplace int iztrans jacobian laplace limit
        matlabFunction odeToVectorField pretty simplify solve subs sym syms symsum taylor vpa
        vpasolve ztrans""",
    "a toolbox function": """adapthisteq awgn betarnd bilinear binopdf binornd bode boxplot buttap
        butter buttord bwlabel bwmorph bwperim c2d cconv cheb1ap cheb1ord cheb2ord cheby1 cheby2
        chi2cdf chi2inv chirp crossvalind cvpartition datasample dct dct2 decimate deconvwnr
        downsample edge ellip ellipord exprnd feedback feedforwardnet filtfilt findpeaks fir1 fir2
        fitcsvm fitlm fmincon freqs fspecial gamrnd gpuArray graythresh gscatter hann hilbert histeq
        idct idct2 im2bw imabsdiff imadjust imbinarize imbothat imclose imcrop imdilate imerode
        imfilter imgaussfilt imhist imnoise imopen impinvar impulse impyramid impz imresize imrotate
        imtophat iwishrnd kaiser kmeans knnsearch linprog lp2bp lp2bs lp2hp lp2lp lqr lsim
        lsqcurvefit lsqnonlin margin mat2gray medfilt2 mvnpdf mvnrnd nanmax nanmean nanmin nanstd
        nansum normcdf norminv normpdf normrnd normxcorr2 nyquist optimoptions padarray pca pdist
        pdist2 place poissrnd pzmap quadprog randsample regionprops regress resample residuez rlocus
        sawtooth specgram square ss ss2tf step strel svmtrain tcdf tf tf2ss tf2zp tinv ttest unifrnd
        upsample wiener2 xcorr xlsread xlswrite zp2tf zpk zplane""",
    "a MATLAB function that Octave lacks too": """addpoints animatedline bvp4c bvpinit categorical
        clearpoints colordef contains datetime deval histcounts histogram nexttile pdepe polarplot
        readmatrix readtable string strlength table tiledlayout timeit writematrix writetable xline
        yline yyaxis""",
    "one of Octave's specialised functions": """amd ancestor bicg cgs colamd colperm daspk dassl
        datetick dbstack delaunayn dmperm gallery gls isosurface jsondecode jsonencode krylov
        license linkprop lookfor matlabroot matrix_type memoize memory ode15i ode15s ode23s polyeig
        profshow publish qmr qz rgb2ind ribbon savefig savepath slice splinefit sqp streamline
        surfnorm symamd symrcm symvar test tetramesh tsearch voronoi""",
}


def reason_left_out(name: str) -> str | None:
    return next((reason for reason, names in _LEFT_OUT.items() if name in names.split()), None)
