"""Puts the hmmtag binary in a wheel, among the scripts that pip installs on the path.

It builds the binary with Go, for GOOS and GOARCH if they are set. A release, which has built it already, names it in
HMMTAG_BINARY.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so one wheel serves both C libraries of Linux.
PLATFORMS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


class BinaryHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary with the version
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if shutil.which("go") is None:
            raise SystemExit("Building hmmtag from source needs Go (https://go.dev/dl). A release's wheels do not.")
        system, architecture = self.go("env", "GOOS", "GOARCH").split()
        self.scratch = tempfile.TemporaryDirectory()
        binary = os.environ.get("HMMTAG_BINARY")
        if not binary:
            binary = os.path.join(self.scratch.name, "hmmtag")
            stamp = f"-X main.version=v{self.metadata.version}"
            self.go("build", "-trimpath", f"-ldflags=-s -w {stamp}", "-o", binary, "./cmd/hmmtag")

        here = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = "py3-none-" + PLATFORMS.get((system, architecture), here)
        build_data["pure_python"] = False
        build_data["shared_scripts"][binary] = "hmmtag.exe" if system == "windows" else "hmmtag"
        notices = Path(self.root, ".release", "THIRD_PARTY_NOTICES")
        if notices.exists():
            build_data["extra_metadata"][str(notices)] = notices.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def go(self, *args: str) -> str:
        return subprocess.check_output(["go", *args], cwd=self.root, env=os.environ | {"CGO_ENABLED": "0"}, text=True)
