@echo off
rem Runs cobtab from an unpacked release, or from a checkout that "mvn package" has built.
rem COBTAB_OPTS adds options for Java, and JAVA_HOME chooses which Java runs.
setlocal
set "COBTAB_LIB=%~dp0..\lib"
if not exist "%COBTAB_LIB%\cobtab.jar" set "COBTAB_LIB=%~dp0..\target\lib"
set "COBTAB_JAVA=java"
if defined JAVA_HOME set "COBTAB_JAVA=%JAVA_HOME%\bin\java"
rem Java will not start with two collectors, or with a first heap above the largest, so any other options win.
set "COBTAB_MEMORY=-XX:+UseSerialGC -Xms64m -Xmn32m"
if defined JAVA_TOOL_OPTIONS set "COBTAB_MEMORY="
if defined JDK_JAVA_OPTIONS set "COBTAB_MEMORY="
if defined _JAVA_OPTIONS set "COBTAB_MEMORY="
if defined COBTAB_OPTS set "COBTAB_MEMORY="
"%COBTAB_JAVA%" "@%~dp0jvm.options" %COBTAB_MEMORY% -cp "%COBTAB_LIB%\cobtab.jar;%COBTAB_LIB%\*" %COBTAB_OPTS% dev.cobtab.cli.Main %*
exit /b %ERRORLEVEL%
