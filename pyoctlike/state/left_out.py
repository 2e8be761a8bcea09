"""Octave's and MATLAB's functions that are left out on purpose, so that errors can say why."""

from __future__ import annotations

_LEFT_OUT = {
    "the shell": """dos exec fork gunzip gzip kill mex mkoctfile perl popen popen2 python shell_cmd
        system tar unix untar unzip waitpid zip""",
    "the network": "ftp urlread urlwrite web webread webwrite weboptions",
    "Java": "javaaddpath javaArray javachk javaclasspath javaMethod javaObject javarmpath",
    "graphical interfaces": """dialog doc edit errordlg getappdata ginput gtext gui_mainfcn guidata
        helpdlg inputdlg listdlg movegui msgbox questdlg setappdata uibuttongroup uicontrol
        uifigure uigetdir uigetfile uimenu uipanel uiputfile uiresume uitable uiwait waitbar waitfor
        warndlg""",
    "animation": "addframe avifile frame2im getframe im2frame movie VideoReader VideoWriter",
    "classdef": "inferiorto ismethod isprop metaclass methods properties superiorto",
    "a symbolic toolbox function": """dsolve ilaplace int iztrans jacobian laplace limit
        matlabFunction odeToVectorField pretty simplify solve subs sym syms symsum taylor vpa
        vpasolve ztrans""",
    "a toolbox function": """adapthisteq awgn betarnd bilinear binopdf binornd bode boxplot butter
        buttord bwlabel c2d cheb1ord cheb2ord cheby1 cheby2 chi2cdf chi2inv chirp crossvalind
        cvpartition datasample dct dct2 decimate downsample edge ellip exprnd feedback filtfilt
        findpeaks fir1 fir2 fitcsvm fitlm fmincon freqs fspecial gamrnd hann hilbert histeq idct
        idct2 im2bw imabsdiff imadjust imclose imcrop imdilate imerode imfilter imhist imnoise
        imopen impulse impz imresize imrotate iwishrnd kaiser kmeans knnsearch linprog lqr lsim
        lsqcurvefit lsqnonlin margin mat2gray medfilt2 mvnpdf mvnrnd nanmax nanmean nanmin nanstd
        nansum normcdf norminv normpdf normrnd nyquist optimoptions padarray pca pdist pdist2 place
        poissrnd pzmap quadprog randsample regionprops regress resample residuez rlocus sawtooth
        specgram square ss ss2tf step strel svmtrain tcdf tf tf2ss tf2zp tinv ttest unifrnd upsample
        xcorr xlsread xlswrite zp2tf zpk zplane""",
    "a MATLAB function that Octave lacks too": """addpoints animatedline categorical clearpoints
        contains datetime histcounts histogram nexttile readmatrix readtable string strlength table
        tiledlayout writematrix writetable xline yline""",
    "one of Octave's specialised functions": """amd bicg cgs colamd colperm
        daspk dassl datetick dbstack delaunayn dmperm
        gallery gls isosurface jsondecode jsonencode krylov
        lookfor matrix_type memoize ode15i ode15s ode23s polyeig profshow publish qmr
        qz rgb2ind ribbon slice splinefit sqp streamline surfnorm symamd symrcm
        test tetramesh tsearch voronoi""",
}


def reason_left_out(name: str) -> str | None:
    return next((reason for reason, names in _LEFT_OUT.items() if name in names.split()), None)
