<#
.SYNOPSIS
Installs or upgrades Sidekeep for this user, in a private Python environment. It needs Python 3.11 or newer.
.DESCRIPTION
Set PYTHON to choose the interpreter, and SIDEKEEP_HOME to choose the data folder.
.PARAMETER Source
A checkout, a wheel or a git URL; by default, the checkout that holds this script.
.PARAMETER NoTry
Do not open a browser at the end.
.PARAMETER NoModel
Do not download the embedding model now.
#>
[CmdletBinding()]
param([string]$Source, [switch]$NoTry, [switch]$NoModel)

$ErrorActionPreference = 'Stop'
$onWindows = $env:OS -eq 'Windows_NT'

trap {
    [Console]::Error.WriteLine("install.ps1: $_")
    exit 1
}

function Test-Runs([string]$Program, [string[]]$Arguments) {
    # Windows PowerShell would take anything on stderr for a failure.
    $ErrorActionPreference = 'Continue'
    if (-not (Get-Command $Program -ErrorAction SilentlyContinue)) { return $false }
    try { & $Program @Arguments *> $null } catch { return $false }
    return $LASTEXITCODE -eq 0
}

function Test-Recent([string]$Python) {
    Test-Runs $Python '-I', '-c', 'import sys; sys.exit(sys.version_info < (3, 11))'
}

function Find-Python {
    $names = if ($env:PYTHON) { @($env:PYTHON) } else { 'py', 'python', 'python3' }
    foreach ($name in $names) { if (Test-Recent $name) { return $name } }
    throw "Python 3.11 or newer was not found (tried $names). Install it from python.org, or set PYTHON to its path."
}

# Turns the source into what pip expects.
function Find-Source {
    if (-not $Source) {
        if ($PSScriptRoot -and (Test-Path -LiteralPath "$PSScriptRoot/../native_host/cli/install.py")) {
            return Split-Path $PSScriptRoot
        }
        throw 'This script is not in a checkout. Give it a wheel or a git URL: install.ps1 SOURCE'
    }
    if ($Source -match '^git\+|://.*\.(whl|tar\.gz)$') { return $Source }
    if ($Source -match '://') { return "git+$Source" }
    if ($Source -match '^(git@[^:]+):(.*)') { return "git+ssh://$($Matches[1])/$($Matches[2])" }
    # pip would take an unknown word for the name of someone else's package.
    if (-not (Test-Path -LiteralPath $Source)) { throw "$Source does not exist. Give a checkout, a wheel or a git URL." }
    (Resolve-Path -LiteralPath $Source).ProviderPath
}

function Get-Program([string]$Name) {
    if ($onWindows) { Join-Path $environment "Scripts\$Name.exe" } else { Join-Path $environment "bin/$Name" }
}

function Invoke-Pip([string]$Failure, [string[]]$Arguments) {
    & (Get-Program python) -I -m pip --disable-pip-version-check --no-input --quiet @Arguments
    if ($LASTEXITCODE) { throw $Failure }
}

$package = Find-Source
# The folder that native_host/vault/home.py chooses.
$data = if ($env:SIDEKEEP_HOME) { $env:SIDEKEEP_HOME } else { Join-Path $env:LOCALAPPDATA 'sidekeep' }
$environment = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath("$data/environment")

# pip's launcher stops working when the environment or its Python has moved.
if (-not ((Test-Recent (Get-Program python)) -and (Test-Runs (Get-Program pip) '--version'))) {
    if ((Test-Path -LiteralPath $environment) -and -not (Test-Path -LiteralPath "$environment/pyvenv.cfg")) {
        throw "$environment exists and is not a Python environment. Move it away, or set SIDEKEEP_HOME."
    }
    $python = Find-Python
    Write-Host "Making a private Python environment in $environment"
    & $python -I -m venv --clear $environment
    if ($LASTEXITCODE) { throw 'Python could not make an environment; see above.' }
    # Python 3.11 adds these 10 MB unasked.
    Invoke-Pip 'pip does not work in the new environment; see above.' 'uninstall', '--quiet', '--yes', 'setuptools'
}

# Windows cannot replace a program while it runs.
if ($onWindows -and (Get-Process sidekeep-host -ErrorAction SilentlyContinue | Where-Object Path -eq (Get-Program sidekeep-host))) {
    throw 'Sidekeep is running. Close your browsers and run this again.'
}

Write-Host 'Installing Sidekeep and its libraries. The first time takes a minute or two.'
$wheels = Join-Path ([IO.Path]::GetTempPath()) ([IO.Path]::GetRandomFileName())
try {
    Invoke-Pip "Could not get Sidekeep from $package; see above." 'wheel', '--no-deps', '--wheel-dir', $wheels, $package
    $wheel = Get-ChildItem -LiteralPath $wheels -Filter 'sidekeep-*.whl'
    if (-not $wheel) { throw "$package is not Sidekeep." }
    # The first step brings the libraries; the second replaces code that has changed under the same version number.
    $failure = 'pip could not install the libraries; see above. Check the connection and run this again.'
    Invoke-Pip $failure 'install', '--no-compile', $wheel.FullName
    Invoke-Pip $failure 'install', '--no-compile', '--force-reinstall', '--no-deps', $wheel.FullName
    # The model hub's client brings this 12 MB transport, which Sidekeep switches off.
    Invoke-Pip $failure 'uninstall', '--quiet', '--yes', 'hf-xet'
} finally {
    Remove-Item -LiteralPath $wheels -Recurse -Force -ErrorAction SilentlyContinue
}
# Bytecode for the libraries' own tests and tools would take 25 MB. Whatever is left out compiles when it is used.
$seldom = 'tests|lexers|transformers|quantization|tools|protobuf|fsspec|distutils|f2py|inference|v1'
& (Get-Program python) -I -m compileall -qq -j0 -x "site-packages.*[\\/]($seldom)[\\/]" (Join-Path $environment lib)

$sidekeep = Get-Program sidekeep
if ($NoModel) { & $sidekeep install --no-model } else { & $sidekeep install }
if ($LASTEXITCODE) { throw 'sidekeep install failed; see above.' }
Write-Host "`nTo run it as sidekeep, add this line to your PowerShell profile: Set-Alias sidekeep `"$sidekeep`""

if (-not $NoTry -and $onWindows -and [Environment]::UserInteractive -and -not "$env:SSH_CONNECTION$env:CI") {
    & $sidekeep try
    if ($LASTEXITCODE) { Write-Host 'Sidekeep is installed all the same; follow the steps above.' }
}
