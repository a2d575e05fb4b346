# SPDX-License-Identifier: MIT
"""The text of a case, and the two shaders that are made of it.

A case is a line of settings, such as `//! intel samples=4 dual`, and then GLSL that may use BEGIN,
END and whatever DECLARATIONS holds. draw_cases.c binds the resources and lists its own settings.
"""

import re

WIDTH, HEIGHT, TRIANGLES = 20, 6, 12

_CALLS = {
    "arb": ("ARB_fragment_shader_interlock", "InvocationInterlockARB"),
    "nv": ("NV_fragment_shader_interlock", "InvocationInterlockNV"),
}

# Each goes into a shader that matches its pattern.
_EXTENSIONS = {
    r"\bHANDLE_": "ARB_bindless_texture",
    r"\bdemote\b|helperInvocationEXT": "EXT_demote_to_helper_invocation",
    r"gl_FragStencilRefARB": "ARB_shader_stencil_export",
    r"\buint64_t\b|InvocationARB": "ARB_gpu_shader_int64",
    r"InvocationARB": "ARB_shader_ballot",
    r"clock2x32ARB": "ARB_shader_clock",
    r"subgroup(All|Any)": "KHR_shader_subgroup_vote",
    r"subgroup(Ballot|Broadcast)": "KHR_shader_subgroup_ballot",
    r"subgroup(Add|Min|Inclusive|Exclusive)": "KHR_shader_subgroup_arithmetic",
    r"subgroupShuffle": "KHR_shader_subgroup_shuffle",
    r"subgroupQuad": "KHR_shader_subgroup_quad",
}

_BUFFER = "layout(binding = {}, std430) {} buffer {}_block {{ {}; }}{};"
_IMAGE = "layout(binding = {}, {}) {} uniform highp {};"

# A cell is a pixel, or a sample under sample shading, and has four words in each resource.
DECLARATIONS = {
    # One buffer under five names, and one more in the array.
    "B": _BUFFER.format(0, "coherent", "B", "uint B[]", ""),
    "BS": _BUFFER.format(1, "coherent", "BS", "uint v[]", " BS[2]"),
    "BV": _BUFFER.format(8, "coherent", "BV", "uvec4 BV[]", ""),
    "BI": _IMAGE.format(2, "r32ui", "coherent", "uimageBuffer BI"),
    "BT": "layout(binding = 3) uniform highp usamplerBuffer BT;",
    "C": _BUFFER.format(3, "coherent restrict", "C", "uint C[]", ""),
    # A word for each fragment, and words that nothing writes.
    "OWN": _BUFFER.format(4, "", "OWN", "uint OWN[]", ""),
    "R": _BUFFER.format(5, "readonly", "R", "uint R[]", ""),
    # One buffer under two names.
    "E": _BUFFER.format(6, "coherent", "E", "uint E[]", ""),
    "ERO": _BUFFER.format(7, "coherent readonly", "ERO", "uint ERO[]", ""),
    "COUNTER": "layout(binding = 0, offset = 0) uniform highp atomic_uint COUNTER;",
    # One texture under five names, and one more in the array and among the handles.
    "A": _IMAGE.format(0, "r32ui", "coherent", "uimage2DArray A"),
    "A2": _IMAGE.format(1, "r32ui", "coherent", "uimage2DArray A2"),
    "AA": _IMAGE.format(3, "r32ui", "coherent", "uimage2DArray AA[2]"),
    "AS": "layout(binding = 2) uniform highp usampler2DArray AS;",
    "HANDLE_IMAGE": "#define HANDLE_IMAGE(name, bits) "
    "layout(r32ui) coherent uimage2DArray name = uimage2DArray(bits)",
    "F": _IMAGE.format(5, "rgba32ui", "coherent restrict", "uimage2DArray F"),
    # It starts as zeros.
    "S": _IMAGE.format(6, "r32ui", "coherent", "uimage2DArray S"),
    # Both have mipmaps; the second is filtered.
    "TX": "layout(binding = 0) uniform highp sampler2D TX[2];",
    "HANDLE_TEXTURE": "#define HANDLE_TEXTURE(bits) sampler2D(bits)",
    # U is noise. The handles are those of AA[0], AA[1], TX[0] and TX[1].
    "U|HANDLES": "layout(binding = 0, std140) uniform U_block { uvec4 U[16], HANDLES[4]; };",
    "u0": "layout(location = 0) uniform uint u0;",
    "u1": "layout(location = 1) uniform uint u1;",
    "u2": "layout(location = 2) uniform uint u2;",
    "uv": "layout(location = 1) in highp vec2 uv;",
    "hash": "uint hash(uint x) { x *= 0x9e3779b1u; return x ^ (x >> 15); }",
}

_PRELUDE = f"""
layout(location = 0) flat in uint id;
#define P ivec2(gl_FragCoord.xy)
#define CELL ((SAMPLE * {HEIGHT} + P.y) * {WIDTH} + P.x)
#define IX(word) (CELL * 4 + int((word) & 3u))
#define AT(word) ivec3(P, SAMPLE * 4 + int((word) & 3u))
#define FRAGMENT (CELL * {TRIANGLES} + int(id) - 1)
"""


def fetches(case: str) -> bool:
    return "fetch" in case.partition("\n")[0].split()


def _calls(settings: set[str]) -> list[str]:
    if "intel" in settings:
        return [
            "#extension GL_INTEL_fragment_shader_ordering : require",
            "#define BEGIN beginFragmentShaderOrderingINTEL()",
            "#define END",
        ]
    extension, function = _CALLS["nv" if settings & {"nv", "es"} else "arb"]
    return [
        f"#extension GL_{extension} : require",
        f"#define BEGIN begin{function}()",
        f"#define END end{function}()",
    ]


def _fetch(settings: set[str], reference: bool) -> list[str]:
    """The reference samples a copy of its target."""
    if not reference:
        return [
            "#define INOUT inout",
            "#define FETCHED color",
            "#define LAST_DEPTH gl_LastFragDepthARM",
            "#define LAST_STENCIL gl_LastFragStencilARM",
        ]
    multisampled = "MS" if "per-sample" in settings else ""
    return [
        f"layout(binding = 8) uniform highp sampler2D{multisampled}Array COPY;",
        f"layout(binding = 16) uniform highp sampler2D{multisampled}Array DEPTH_COPY;",
        f"layout(binding = 17) uniform highp usampler2D{multisampled}Array STENCIL_COPY;",
        "#define LAST_DEPTH texelFetch(DEPTH_COPY, ivec3(P, 0), SAMPLE).x",
        "#define LAST_STENCIL texelFetch(STENCIL_COPY, ivec3(P, 0), SAMPLE).x",
        "#define INOUT out",
        "#define FETCHED texelFetch(COPY, ivec3(P, 0), SAMPLE)",
    ]


def expand(case: str, *, reference: bool) -> str:
    """What draw-cases reads. The reference is the same shader without the calls."""
    first, _, body = case.partition("\n")
    settings = set(first.split()[1:])
    es = "es" in settings

    lines = ["#version 320 es" if es else "#version 450"]
    lines += ["#define BEGIN", "#define END"] if reference else _calls(settings)
    lines += [f"#define IS_REFERENCE {str(reference).lower()}"]
    extensions = [name for pattern, name in _EXTENSIONS.items() if re.search(pattern, body)]
    extensions += ["EXT_blend_func_extended"] if es and "dual" in settings else []
    extensions += ["EXT_shader_framebuffer_fetch"] if "fetch" in settings and not reference else []
    if settings & {"last-depth", "last-stencil"} and not reference:
        extensions += ["ARM_shader_framebuffer_fetch_depth_stencil"]
    lines += [f"#extension GL_{name} : require" for name in extensions]
    lines += ["precision highp float;", "precision highp int;"]
    if not reference:
        lines += [f"layout({mode}) in;" for mode in settings if "_interlock_" in mode]
    lines += [f"#define SAMPLE {'gl_SampleID' if 'per-sample' in settings else 0}", _PRELUDE]
    lines += _fetch(settings, reference) if "fetch" in settings else []
    lines += [text for name, text in DECLARATIONS.items() if re.search(rf"\b({name})\b", body)]

    # Creating and reading images is most of the cost of a small case.
    for setting, names in {"A": "A|A2|AA|AS|HANDLE_IMAGE", "F": "F", "S": "S"}.items():
        first += f" image-{setting}" if re.search(rf"\b({names})\b", body) else ""
    first += " bindless" if "HANDLE_" in body else ""
    first += " reference" if reference else ""
    return "\n".join([first, *lines, "#line 2", body])
