# SPDX-License-Identifier: MIT
"""Running the probe on Mesa's no-op shim, and the shaders that it is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from harness import Context, Session

GENERATIONS = {
    "vega10": 9.0,
    "navi10": 10.1,
    "navi21": 10.3,
    "navi31": 11.0,
    "strix1": 11.5,
    "gfx1201": 12.0,
}

PRELUDE = """
#define BEGIN beginInvocationInterlockARB()
#define END endInvocationInterlockARB()
#define ORDER beginFragmentShaderOrderingINTEL()
#define P ivec2(gl_FragCoord.xy)
#define UPDATE imageStore(image, P, imageLoad(image, P) * 0.5 + 0.25)
layout(binding = 0, rgba8) uniform image2D image;
layout(binding = 0) uniform sampler2D sampler;
layout(location = 0) in vec4 varying_value;
"""


def shader(body: str, declarations: str = "", extension: str = "") -> str:
    """A fragment shader without its version line."""
    names = ["ARB_fragment_shader_interlock", "INTEL_fragment_shader_ordering", extension]
    directives = "".join(f"#extension GL_{name} : enable\n" for name in names if name)
    return f"{directives}{PRELUDE}{declarations}\nvoid main() {{ {body} }}\n"


def with_mode(mode: str) -> str:
    return shader("BEGIN; UPDATE; END; color = vec4(1);", f"layout({mode}) in; out vec4 color;")


PLAIN = shader("UPDATE; color = vec4(1);", "out vec4 color;")
BARE = shader("BEGIN; UPDATE; END;")
PIXEL = with_mode("pixel_interlock_ordered")
SAMPLE = with_mode("sample_interlock_ordered")
ORDERING = shader("ORDER; UPDATE;")

# Each needs other code at the end of the shader than the one before.
OUTPUT_STATES = (
    "target=0",
    "format=rgba32f target=0",
    "format=r32f target=0",
    "mask",
    "on=alpha-test",
)


@dataclass(frozen=True)
class Probe:
    ctx: Context
    session: Session
    gpu: str
    backend: str = "aco"
    debug: str = ""
    options: Mapping[str, str | None] = field(default_factory=dict)
    wrapper: tuple[str, ...] = ()

    @property
    def generation(self) -> float:
        return GENERATIONS[self.gpu]

    def environment(self, debug: str) -> dict[str, str | None]:
        # In the background, an optimized variant would be printed at any time or never. So either
        # there is none, or "mono" makes it the first.
        flags = [self.debug, debug]
        flags += [] if "mono" in ",".join(flags) else ["nooptvariant"]
        env = self.ctx.noop_env(self.gpu, self.backend, ",".join(filter(None, flags)))
        env = {**env, "radeonsi_inline_uniforms": "false"}  # all are 0, which would leave no code
        return {**{name: str(value) for name, value in env.items()}, **self.options}

    def run(self, *steps: str, debug: str = "") -> str:
        """A step of several lines is a shader to use. See probe.c for the others."""
        argv = [*self.wrapper, str(self.ctx.build / "tests/driver/probe")]
        for index, step in enumerate(steps):
            if "\n" in step:
                path = self.session.tmp / f"{index}.frag"
                path.write_text(step)
                argv.append(f"program={path}")
            else:
                argv += step.split()
        return self.session.run(argv, env=self.environment(debug)).text
