"""The systems and Pythons for which every library has a wheel."""

import sysconfig
from dataclasses import dataclass
from platform import machine

from scripts.shell import DevError

PYTHON_MINORS = range(11, 15)


@dataclass(frozen=True)
class Platform:
    # As uv and as Python's sysconfig name it.
    triple: str
    system: str
    machine: str
    minors: range = PYTHON_MINORS
    oldest_macos: str = ""

    @property
    def pythons(self) -> str:
        return f">=3.{self.minors.start},<3.{self.minors.stop}"

    @property
    def python_request(self) -> str:
        """Has uv pass over PyPy, and a Python built for another processor, such as a 32-bit one."""
        system = {"macosx": "macos", "win": "windows"}.get(self.system, self.system)
        return f"cpython-{self.pythons}-{system}-{self.triple.partition('-')[0]}"

    @property
    def variables(self) -> dict[str, str]:
        """What uv needs besides the triple to choose wheels."""
        return {"MACOSX_DEPLOYMENT_TARGET": self.oldest_macos} if self.oldest_macos else {}


# By VS Code's name.
TARGETS = {
    "linux-x64": Platform("x86_64-manylinux_2_28", "linux", "x86_64"),
    "linux-arm64": Platform("aarch64-manylinux_2_28", "linux", "aarch64"),
    # onnxruntime's last wheels for Intel Macs stop at Python 3.13.
    "darwin-x64": Platform("x86_64-apple-darwin", "macosx", "x86_64", range(11, 14), oldest_macos="13.0"),
    "darwin-arm64": Platform("aarch64-apple-darwin", "macosx", "arm64", oldest_macos="14.0"),
    "win32-x64": Platform("x86_64-pc-windows-msvc", "win", "amd64"),
    # PyYAML's wheels for Windows on Arm start at Python 3.12.
    "win32-arm64": Platform("aarch64-pc-windows-msvc", "win", "arm64", range(12, PYTHON_MINORS.stop)),
}


def this_target() -> str:
    name = sysconfig.get_platform().replace("universal2", machine())
    for target, platform in TARGETS.items():
        if name.startswith(platform.system) and name.endswith(platform.machine):
            return target
    raise DevError(f"Some of Storylint's libraries are not built for {name}. It runs on {', '.join(TARGETS)}.")
