"""A compiler launcher that saves building the whole compiler a second time.

    reuse_objects.py SOURCE_FOLDER BUILD_FOLDER COMPILER ARGUMENT...

Where Ruse's own build has an object from the same file and definitions, this only preprocesses the file, which proves
that its includes are found, and copies that object. Anything else is compiled.
"""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from project import BUILD, ROOT


def recipe(command: list[str], source_folder: Path, build_folder: Path) -> str:
    """What decides an object's meaning, apart from where the project lies and how it is optimised."""
    definitions = sorted(word for word in command if word.startswith("-DRUSE"))
    text = " ".join(definitions) + Path(command[command.index("-c") + 1]).read_text(encoding="utf-8")
    return text.replace(str(build_folder), "BUILD").replace(str(source_folder), "SOURCE")


def main() -> int:
    source_folder, build_folder = Path(sys.argv[1]), Path(sys.argv[2])
    command = sys.argv[3:]
    output = Path(command[command.index("-o") + 1]).resolve()
    if output.is_relative_to(build_folder):
        built = BUILD / output.relative_to(build_folder)
        for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
            original = shlex.split(entry["command"])
            is_same_file = Path(entry["directory"], original[original.index("-o") + 1]) == built and built.exists()
            if is_same_file and recipe(original, ROOT, BUILD) == recipe(command, source_folder, build_folder):
                status = subprocess.run([*command, "-E", "-P"], check=False).returncode
                shutil.copyfile(built, output)
                return status
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
