@echo off
rem Runs joinc. JOINC_JAVA_OPTS passes options to Java, such as -Xmx2g.
setlocal
set "JOINC_JAVA=java"
if defined JAVA_HOME set "JOINC_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JOINC_HOME set "JOINC_HOME=%~dp0.."
"%JOINC_JAVA%" "-Djoinc.home=%JOINC_HOME%" %JOINC_JAVA_OPTS% -Djdk.console=java.base -cp "%~dp0..\lib\joinc.jar;%~dp0..\lib\lakehouse\*" dev.joinc.cli.Main %*
exit /b %ERRORLEVEL%
