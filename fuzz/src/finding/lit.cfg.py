"""Runs each of irsmith's findings on the tools that found it. `--param bin=DIR` puts others first."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore[import-not-found]

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

HERE = Path(__file__).parent
TOOLS: dict[str, list[str]] = json.loads((HERE / "tools.json").read_text(encoding="utf-8"))


def tool_of(test: Path) -> str:
    """The command in a finding's header."""
    text = test.read_text(encoding="utf-8", errors="replace")
    found = re.search(r"^// tool: (.*?)\s*$", text, re.MULTILINE)
    command = found[1] if found else ""
    return str(json.loads(command)) if command.startswith('"') else command


def folders_for(tool: str) -> list[str]:
    """Where to look for the programs of a test, in order."""
    program = shutil.which(shlex.split(tool)[0]) if tool else None
    own = TOOLS.get(tool, [str(Path(program).resolve().parent)] if program else [])
    others = [folder for folders in TOOLS.values() for folder in folders[1:]]
    # Debian has a plain `FileCheck` only beside LLVM's other programs.
    llvm = sorted(map(str, Path("/usr/lib").glob("llvm-*/bin")), reverse=True)
    first = [os.path.abspath(lit_config.params["bin"])] if "bin" in lit_config.params else []
    return first + own + others + os.environ["PATH"].split(os.pathsep) + llvm


def runner_in(folders: list[str]) -> tuple[str, str]:
    """The first runner that has its support library, and that library."""
    for folder in folders:
        for name in ("mlir-runner", "mlir-cpu-runner"):
            runner = (Path(folder) / name).resolve()
            libraries = sorted((runner.parent.parent / "lib").glob("libmlir_c_runner_utils.*"))
            if runner.is_file() and libraries:
                return str(runner), str(libraries[0])
    return "mlir-runner", "libmlir_c_runner_utils.so"


config.name = "irsmith"
config.suffixes = [".mlir"]
config.excludes = ["Output"]
# A substitution cannot see which test it is in, so each goes by way of the test's name.
config.test_format = lit.formats.ShTest(preamble_commands=["export PATH=@path(%basename_t)"])
config.recursiveExpansionLimit = 4
config.substitutions.append(("%mlir_c_runner_utils", "@library(%basename_t)"))
config.substitutions.append((r"(?<=\| )mlir-runner", "@runner(%basename_t)"))
for test in HERE.rglob("*.mlir"):
    folders = folders_for(tool_of(test))
    values = zip(("path", "runner", "library"), (os.pathsep.join(folders), *runner_in(folders)))
    for name, value in values:
        text = shlex.quote(value).replace("\\", r"\\").replace("%", "%%")
        config.substitutions.append((re.escape(f"@{name}({test.name})"), text))
