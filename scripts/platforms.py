"""The systems and Pythons for which every library has a wheel."""

import sysconfig
from dataclasses import dataclass
from platform import machine

from scripts.shell import DevError


@dataclass(frozen=True)
class Platform:
    # As uv and as Python's sysconfig name it.
    triple: str
    system: str
    machine: str


# By VS Code's name. Intel Macs lack a wheel of text2num 3 (2.5 reads numbers differently), and Windows on Arm one of
# sentencex 1.
TARGETS = {
    "linux-x64": Platform("x86_64-manylinux_2_28", "linux", "x86_64"),
    "linux-arm64": Platform("aarch64-manylinux_2_28", "linux", "aarch64"),
    "darwin-arm64": Platform("aarch64-apple-darwin", "macosx", "arm64"),
    "win32-x64": Platform("x86_64-pc-windows-msvc", "win", "amd64"),
}
OLDEST_MACOS = {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
PYTHON_MINORS = range(11, 15)
PYTHON_RANGE = f">=3.{PYTHON_MINORS.start},<3.{PYTHON_MINORS.stop}"


def this_target() -> str:
    name = sysconfig.get_platform().replace("universal2", machine())
    for target, platform in TARGETS.items():
        if name.startswith(platform.system) and name.endswith(platform.machine):
            return target
    raise DevError(f"Some of Storylint's libraries are not built for {name}. It runs on {', '.join(TARGETS)}.")
