"""Octave's and MATLAB's functions that are left out on purpose, so that errors can say why."""

from __future__ import annotations

_LEFT_OUT = {
    "the shell": "dos perl popen popen2 python shell_cmd system unix exec fork waitpid kill",
    "the network": "ftp urlread urlwrite web webread webwrite weboptions",
    "Java": "javaaddpath javaArray javachk javaclasspath javaMethod javaObject javarmpath",
    "graphical interfaces": """dialog errordlg ginput gtext guidata helpdlg inputdlg listdlg menu
        msgbox questdlg uibuttongroup uicontrol uigetdir uigetfile uimenu uipanel uiputfile uiwait
        warndlg""",
    "classdef": "inferiorto metaclass methods properties superiorto",
    "a toolbox function": """adapthisteq awgn binopdf binornd bode boxplot butter buttord bwlabel
        cheby1 cheby2 chi2cdf chi2inv crossvalind cvpartition edge ellip exprnd feedback filtfilt
        findpeaks fir1 fitcsvm fitlm fmincon fspecial gamrnd histeq im2bw imadjust imfilter imnoise
        imresize imrotate kmeans knnsearch linprog lsqcurvefit lsqnonlin medfilt2 mvnpdf mvnrnd
        normcdf norminv normpdf normrnd optimoptions padarray pca pdist pdist2 poissrnd quadprog
        randsample readtable regress solve ss step svmtrain sym syms table tcdf tf tinv ttest
        unifrnd vpa xcorr zplane""",
}


def reason_left_out(name: str) -> str | None:
    return next((reason for reason, names in _LEFT_OUT.items() if name in names.split()), None)
