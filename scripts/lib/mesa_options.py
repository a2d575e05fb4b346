# SPDX-License-Identifier: MIT
"""Print the options with which a build folder has configured Mesa, one -D argument a line."""

import json
import sys
from pathlib import Path

COMPILER_OPTIONS = ("buildtype", "optimization", "debug", "b_ndebug")


def main() -> None:
    introspection = Path(sys.argv[1], "meson-info/intro-buildoptions.json")
    for option in json.loads(introspection.read_text()):
        name, value = option["name"], option["value"]
        if name in COMPILER_OPTIONS or (name.startswith("mesa:") and option["section"] == "user"):
            text = str(value).lower() if isinstance(value, bool) else value
            print(f"-D{name.removeprefix('mesa:')}={text}")


if __name__ == "__main__":
    main()
