# SPDX-License-Identifier: MIT
"""Small programs for shader_runner, each with the race that it has, or without any."""

from dataclasses import dataclass

PRELUDE = """#version 450
#extension GL_ARB_fragment_shader_interlock : enable
#define BEGIN beginInvocationInterlockARB();
#define END endInvocationInterlockARB();
#define P ivec2(gl_FragCoord.xy)
#define CELL (P.y * 16 + P.x)
#define LOAD vec4 old = imageLoad(canvas, P);
#define STORE imageStore(canvas, P, old * 0.5 + 0.25);
layout(binding = 0, rgba8) coherent uniform image2D canvas;
layout(binding = 0) uniform sampler2D view;
layout(binding = 0, std430) coherent buffer Shared { uint flags[256], words[256]; };
uniform int second;
"""

# Each square is two triangles, whose shared edge splits the samples of its pixels.
VERTEX_SHADER = """#version 450
void main() { gl_Position = vec4(ivec2(0x32, 0x2c) >> gl_VertexID % 6 & 1, 0.5, 1) * 2 - 1; }"""
OVERLAP = "draw arrays GL_TRIANGLES 0 18"
ONCE = "draw arrays GL_TRIANGLES 0 6"
MULTISAMPLED = f"fb ms GL_RGBA8 16 16 4\n{ONCE}"
DISPATCH = "compute 2 1 1"


def twice(between):
    return f"{ONCE}\n{between}\nuniform int second 1\n{ONCE}"


@dataclass(frozen=True)
class Example:
    body: str
    kind: str = ""  # of the race
    remedy: str = ""
    resource: str = "canvas"
    commands: str = OVERLAP
    declarations: str = ""

    def text(self):
        stages = f"[vertex shader]\n{VERTEX_SHADER}\n[fragment shader]"
        extra = "out vec4 color;"
        if self.commands == DISPATCH:
            stages, extra = "[compute shader]", "layout(local_size_x = 128) in;"
        return (
            f"[require]\nGL >= 4.5\nGLSL >= 4.50\nSIZE 16 16\n{stages}\n"
            f"{PRELUDE}{extra}\n{self.declarations}\nvoid main() {{ {self.body} }}\n"
            "[test]\ntexture rgbw 0 (16, 16) GL_RGBA8\nimage texture 0 GL_RGBA8\nssbo 0 2048\n"
            f"{self.commands}\n"
        )


UPDATE = "BEGIN LOAD STORE END"
PRODUCE = "if (second == 0) imageStore(canvas, P, vec4(0.5)); else color = "
SAMPLED, LOADED = PRODUCE + "texelFetch(view, P, 0);", PRODUCE + "imageLoad(canvas, P);"
WORD = "uint i = gl_GlobalInvocationID.x; words[i] = i + 1u; {} flags[i] = words[i ^ {}u];"

EXAMPLES = {
    "correct": Example(UPDATE),
    "no-calls": Example("LOAD STORE", "no-interlock", "#extension .*between beginInvocation"),
    "load-before": Example("LOAD BEGIN STORE END", "outside-section", "load below begin"),
    "store-after": Example("BEGIN LOAD END STORE", "outside-section", "write above end"),
    "sampler": Example(
        "BEGIN vec4 old = texelFetch(view, P, 0); STORE END", "stale-read", "imageLoad"
    ),
    "half-resolution": Example(
        "BEGIN imageStore(canvas, P / 2, imageLoad(canvas, P / 2) * 0.5 + 0.1); END",
        "different-pixels",
        "each pixel data of its own",
    ),
    "pixel-interlock": Example(UPDATE, commands=MULTISAMPLED),
    "granularity": Example(
        UPDATE,
        "different-samples",
        "pixel_interlock_ordered",
        commands=MULTISAMPLED,
        declarations="layout(sample_interlock_ordered) in;",
    ),
    "barrier": Example(SAMPLED, commands=twice("memory barrier GL_TEXTURE_FETCH_BARRIER_BIT")),
    "no-barrier": Example(
        SAMPLED, "missing-barrier", "GL_TEXTURE_FETCH_BARRIER_BIT", commands=twice("")
    ),
    "wrong-bit": Example(
        SAMPLED,
        "missing-barrier",
        "GL_TEXTURE_FETCH_BARRIER_BIT",
        commands=twice("memory barrier GL_BUFFER_UPDATE_BARRIER_BIT"),
    ),
    "no-image-barrier": Example(
        LOADED, "missing-barrier", "GL_SHADER_IMAGE_ACCESS_BARRIER_BIT", commands=twice("")
    ),
    "equal-stores": Example("words[0] = 7u;"),
    "unequal-stores": Example("words[0] = uint(CELL);", "different-pixels", "atomics", "Shared"),
    "atomics": Example("atomicAdd(words[0], 1u);"),
    "handover": Example(
        "if (second == 0) { words[CELL] = 5u; memoryBarrier(); atomicExchange(flags[CELL], 1u); }"
        "else if (atomicOr(flags[CELL], 0u) == 1u) { memoryBarrier(); color = vec4(words[CELL]); }",
        commands=twice(""),
    ),
    "workgroup": Example(WORD.format("memoryBarrier(); barrier();", 64), commands=DISPATCH),
    "workgroup-without-barrier": Example(
        WORD.format("", 64), "different-invocations", r"barrier\(\)", "Shared", DISPATCH
    ),
    "two-workgroups": Example(
        WORD.format("memoryBarrier(); barrier();", 128),
        "different-invocations",
        "atomics",
        "Shared",
        DISPATCH,
    ),
}  # fmt: skip
