# SPDX-License-Identifier: MIT
"""The environment that every case starts from."""

import os

_STEERING = ("AMD", "ACO_", "RADV_", "ZINK_", "MESA_", "GALLIUM_", "LIBGL_", "POPS_SIM_")


def isolate_environment() -> None:
    """Keeps the caller's desktop, driver settings and shader cache out of the results."""
    for name in list(os.environ):
        if name.startswith(_STEERING) or name in ("DISPLAY", "WAYLAND_DISPLAY", "DRI_PRIME"):
            del os.environ[name]
    os.environ.update(
        EGL_PLATFORM="surfaceless",
        PIGLIT_PLATFORM="surfaceless_egl",
        PIGLIT_NO_WINDOW="1",
        MESA_SHADER_CACHE_DISABLE="true",
    )
