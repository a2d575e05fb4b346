# SPDX-License-Identifier: MIT
"""The simulated kernel: buffers, fences and descriptors that cross processes."""

from harness import command

# Each test's status, and what it must print.
TESTS = {
    "prime": (0, None),
    "refusals": (0, None),
    "implicit-sync": (0, None),
    "explicit-sync": (2, None),  # the same without the kernel's ordering
    "fences": (0, None),
    "descriptors": (0, None),
    "two-users": (71, "two processes that use the GPU through one descriptor"),
    "unlisted": (70, "PAGE-FAULT: .* not in the submission's list"),
    "always-valid": (0, None),
    "unknown-ioctl": (71, "DRM_IOCTL_AMDGPU_BO_LIST"),
    "nameless-ioctl": (71, "ioctl 0x000064fe"),
}


def cases(ctx):
    for name, (status, expect) in TESTS.items():
        argv = [*ctx.pops_run("navi21"), ctx.build / "tests/kernel/kernel-test", name]
        yield command(name, argv, status=status, expect=expect)
