# SPDX-License-Identifier: MIT
"""Prints, for each of QPainter's composition modes, how far OpenGL is from the raster engine."""

import sys

from PyQt5 import QtGui
from PyQt5.QtCore import QSize

SIZE = 64
MODES = (
    *("SourceOver", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge"),
    *("ColorBurn", "HardLight", "SoftLight", "Difference", "Exclusion"),
)


def paint(device, mode):
    """Overlapping rectangles, every third of which is an ordinary one."""
    painter = QtGui.QPainter(device)
    painter.fillRect(0, 0, SIZE, SIZE, QtGui.QColor(200, 120, 60))
    for i in range(9):
        name = mode if i % 3 else "SourceOver"
        color = QtGui.QColor(70 + 9 * i, 150 - 8 * i, 80 + i * 37 % 60, 160)
        painter.setCompositionMode(getattr(QtGui.QPainter, f"CompositionMode_{name}"))
        painter.fillRect(i * 17 % 36, i * 29 % 36, 28, 28, color)
    painter.end()


def values(image):
    return image.constBits().asstring(image.sizeInBytes())


app = QtGui.QGuiApplication(sys.argv)
surface, context = QtGui.QOffscreenSurface(), QtGui.QOpenGLContext()
surface.create()
context.create()
context.makeCurrent(surface)
target = QtGui.QOpenGLFramebufferObject(QSize(SIZE, SIZE))
target.bind()

for mode in MODES:
    expected = QtGui.QImage(SIZE, SIZE, QtGui.QImage.Format_ARGB32_Premultiplied)
    paint(expected, mode)
    paint(QtGui.QOpenGLPaintDevice(SIZE, SIZE), mode)
    pairs = zip(values(target.toImage()), values(expected), strict=True)
    print(f"{mode}: {max(abs(a - b) for a, b in pairs)}")
