"""Finds the browsers for the tests, and installs those that are missing."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from checkout import PYTHON, say

_SHELL = "chromium-headless-shell"  # It runs the tests in half the time that the whole browser takes.
_USUAL_PLACES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def chromium() -> str:
    """The path of a Chromium: `MUG_CHROMIUM`, the headless shell if it can be had, or a whole browser."""
    if named := os.environ.get("MUG_CHROMIUM"):
        return shutil.which(named) or sys.exit(f"MUG_CHROMIUM is {named!r}, which is not a program.")
    found = shutil.which(_SHELL) or _from_debian(_SHELL) or _whole_browser() or _from_playwright()
    return found or sys.exit("No Chromium could be installed. Install one, and name it in MUG_CHROMIUM.")


def install_firefox() -> None:
    """Install Debian's Firefox, if there is none and that can be done. Without one, its tests are skipped."""
    if not (os.environ.get("MUG_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")):
        _from_debian("firefox-esr")


def _whole_browser() -> str | None:
    found = next(filter(None, map(shutil.which, _USUAL_PLACES)), None)
    if found:
        say(f"Using {found}. With {_SHELL} on the PATH, the browser tests take half as long.")
    return found


def _from_debian(package: str) -> str | None:
    release = Path("/etc/os-release")
    if not release.exists() or "ID=debian" not in release.read_text().split() or os.geteuid() != 0:
        return None
    say(f"Installing Debian's {package}...")
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for arguments in (["update"], ["install", "--yes", package]):
        subprocess.run(["apt-get", "-qq", *arguments], env=env, stdout=subprocess.DEVNULL)
    return shutil.which(package)


def _from_playwright() -> str | None:
    path = subprocess.run([PYTHON, "-c", _ASK_PLAYWRIGHT], capture_output=True, text=True).stdout.strip()
    if not shutil.which(path):
        say("Installing Playwright's Chromium...")
        subprocess.run([PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"])
    return shutil.which(path)
