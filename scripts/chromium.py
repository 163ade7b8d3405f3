"""Finds a Chromium for the browser tests, and installs one if there is none."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from checkout import PYTHON, say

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
    """The path of a Chromium: `MUG_CHROMIUM`, one that is installed, or a new one."""
    if named := os.environ.get("MUG_CHROMIUM"):
        return shutil.which(named) or sys.exit(f"MUG_CHROMIUM is {named!r}, which is not a program.")
    found = next(filter(None, map(shutil.which, _USUAL_PLACES)), None) or _from_debian() or _from_playwright()
    return found or sys.exit("No Chromium could be installed. Install one, and name it in MUG_CHROMIUM.")


def _from_debian() -> str | None:
    release = Path("/etc/os-release")
    if not release.exists() or "ID=debian" not in release.read_text().split() or os.geteuid() != 0:
        return None
    say("Installing Debian's Chromium...")
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for arguments in (["update"], ["install", "--yes", "chromium"]):
        subprocess.run(["apt-get", "-qq", *arguments], env=env, stdout=subprocess.DEVNULL)
    return shutil.which("chromium")


def _from_playwright() -> str | None:
    path = subprocess.run([PYTHON, "-c", _ASK_PLAYWRIGHT], capture_output=True, text=True).stdout.strip()
    if not shutil.which(path):
        say("Installing Playwright's Chromium...")
        subprocess.run([PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"])
    return shutil.which(path)
