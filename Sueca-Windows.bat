@echo off
rem Double-click to start Sueca. / Clique duas vezes para ligar a Sueca.
chcp 65001 >nul
title Sueca
cd /d "%~dp0"
if not exist scripts\serve goto zipped

rem Without Python, Windows has a "python" that only opens its shop.
set "RECENT=import sys; sys.exit(sys.version_info < (3, 11))"
rem First comes the Python that scripts\setup asks for when another has failed.
set "PYTHON=py -3.13"
%PYTHON% -c "%RECENT%" >nul 2>&1
if not errorlevel 1 goto start
set "PYTHON=py -3"
%PYTHON% -c "%RECENT%" >nul 2>&1
if not errorlevel 1 goto start
set "PYTHON=python"
%PYTHON% -c "%RECENT%" >nul 2>&1
if not errorlevel 1 goto start

echo A Sueca precisa do Python. Instale-o de https://www.python.org/downloads/ e abra este ficheiro outra vez.
echo Sueca needs Python. Install it from https://www.python.org/downloads/ and open this file again.
goto failed

:zipped
echo Primeiro extraia o ficheiro zip: clique nele com o botão direito, e escolha "Extrair tudo".
echo Unzip the download first: right-click it, and choose "Extract All".
goto failed

:start
echo Deixe esta janela aberta enquanto se joga. / Keep this window open while people play.
%PYTHON% scripts\serve --lan --open %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
