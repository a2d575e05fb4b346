# SPDX-License-Identifier: MIT
"""A k-buffer with planted bugs. The lines that must be named are found by their tags."""

import re

from races.examples import VERTEX_SHADER

SHADER = """#version 450
#extension GL_ARB_fragment_shader_interlock : require
#define BUG {bug}
struct Node {{ uint color; float depth; }};
layout(binding = 0, rgba8) {coherent} uniform image2D count;
layout(binding = 0, std430) coherent buffer Nodes {{ uint dropped; uvec2 unused[2]; Node node[]; }};
uniform int second;
out vec4 color;

void put(int slot, Node n) {{
   node[slot] = n; // put
}}
/* A comment over
   two lines */
#line 100 7
void insert(int first, uint length, Node n) {{
   for (uint i = 0; i < min(length, 2u); i++) {{
      Node old = node[first + i]; // get
      if (n.depth <= old.depth) {{
         put(first + int(i), n); // swap
         n = old;
      }}
   }}
   if (length < 2u)
      put(first + int(length), n); // append
   else if (BUG == 4)
      dropped++; // drop
}}
#line 100 2
void main() {{
   ivec2 p = ivec2(gl_FragCoord.xy);
   Node own = Node(gl_PrimitiveID + 1, -gl_PrimitiveID);
   float n;
   if (BUG == 1)
      n = imageLoad(count, p).x; // early
   if (BUG == 2 && second == 0 && node[(p.y * 16 + p.x) * 2].depth > 9) // peek
      discard;
   if (BUG == 3)
      p.x /= 2;
   if (BUG >= 6 && second == 1)
      color = vec4(node[(p.y * 16 + (p.x ^ 1)) * 2].color); // resolve
   beginInvocationInterlockARB();
   if (BUG != 1 && second == 0)
      n = imageLoad(count, p).x; // load
   if (second == 0)
      insert((p.y * 16 + p.x) * 2, uint(n * 8.1), own); // insert
   if (BUG != 5 && second == 0)
      imageStore(count, p, vec4(n + 0.125)); // store
   endInvocationInterlockARB();
   if (BUG == 5 && second == 0)
      imageStore(count, p, vec4(n + 0.125)); // late
}}
"""

PUT = ("put swap insert", "put append insert")
RIGHT_BIT = "GL_SHADER_STORAGE_BARRIER_BIT"

# The barrier between the two draws, the kind, and the pairs of places with their callers.
BUGS = {
    0: (RIGHT_BIT, "", []),
    1: (RIGHT_BIT, "outside-section", [("early", "store")]),
    2: (RIGHT_BIT, "outside-section", [("peek", put) for put in PUT]),
    3: (RIGHT_BIT, "different-pixels", [("load", "store"), ("store", "store")]),
    4: (RIGHT_BIT, "different-pixels", [("drop insert", "drop insert")]),
    5: (RIGHT_BIT, "outside-section", [("late", "load"), ("late", "late")]),
    6: ("", "missing-barrier", [("resolve", put) for put in PUT]),
    7: ("GL_SHADER_IMAGE_ACCESS_BARRIER_BIT", "missing-barrier", [("resolve", put) for put in PUT]),
    8: ("GL_COMMAND_BARRIER_BIT", "missing-barrier", [("resolve", put) for put in PUT]),
}


def shader(bug, coherent="coherent"):
    return SHADER.format(bug=bug, coherent=coherent)


def shader_test(bug, coherent="coherent"):
    barrier = f"memory barrier {BUGS[bug][0]}" if BUGS[bug][0] else ""
    return f"""[require]\nGL >= 4.5\nGLSL >= 4.50\nSIZE 16 16
[vertex shader]\n{VERTEX_SHADER}
[fragment shader]\n{shader(bug, coherent)}
[test]
texture storage 0 2D GL_RGBA8 (1 16 16)
image texture 0 GL_RGBA8
ssbo 0 8192
draw arrays GL_TRIANGLES 0 24
{barrier}
uniform int second 1
draw arrays GL_TRIANGLES 0 6
"""


def tagged_lines(text):
    """As the specification numbers them."""
    source, number, found = 0, 1, {}
    for line in text.splitlines():
        if tag := re.search(r"// (\w+)$", line):
            found[source, number, line.strip()] = tag[1]
        number += 1
        if directive := re.match(r"#line (\d+) (\d+)", line):
            number, source = map(int, directive.groups())
    return found


def place_of(access, tags):
    lines = [access["line"], *access["line"]["calls"]]
    return " ".join(tags.get((at["source"], at["number"], at["text"]), str(at)) for at in lines)
