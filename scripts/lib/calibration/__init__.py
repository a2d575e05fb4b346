# SPDX-License-Identifier: MIT
"""Checks of the simulator and the driver against code that is not ours."""
