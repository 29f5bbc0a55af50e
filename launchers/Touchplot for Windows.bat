@echo off
rem Finds Python, or installs it, and leaves the rest to launch.py.
setlocal
title Touchplot
if not exist "%~dp0launch.py" (
    echo Unpack the ZIP first: right-click it and choose Extract All. Then start this file in the new folder.
    goto failed
)

rem PyTorch needs Microsoft's C++ library.
if not exist "%SystemRoot%\System32\msvcp140.dll" winget install --exact --source winget --id Microsoft.VCRedist.2015+.x64

call :find_python
if not defined PYTHON (
    echo Touchplot needs Python, and will now install it.
    winget install --exact --source winget --scope user --architecture x64 --id Python.Python.3.12
    call :find_python
)
if not defined PYTHON (
    echo Python was not installed. Your browser will now fetch its installer.
    echo Open that, choose Install Now, and then start Touchplot again.
    start "" https://www.python.org/ftp/python/3.12.10/python-3.12.10-amd64.exe
    goto failed
)
%PYTHON% "%~dp0launch.py" %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1

:find_python
set PYTHON=
rem PyTorch is made only for x64, which Windows on Arm also runs.
for %%v in (3.11 3.12 3.13) do py -%%v -c "import sys; assert 'AMD64' in sys.version" <nul >nul 2>&1 && set PYTHON=py -%%v
rem A Python that was installed a moment ago is not yet on this window's PATH.
if not defined PYTHON if exist "%LOCALAPPDATA%\Programs\Python\Python312\python.exe" set PYTHON="%LOCALAPPDATA%\Programs\Python\Python312\python.exe"
exit /b 0
