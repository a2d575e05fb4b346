# SPDX-License-Identifier: MIT
"""Random valid shaders. The generator knows what GLSL promises, and nothing of the compiler.

Every program has one result, by these rules:

- In the section, a fragment touches only its own cell.
- Outside it, a fragment touches its own word of OWN, or what no other can touch at that time: the
  first triangle has every cell to itself before the begin, and the early triangles write E in their
  sections for the later ones to use after their end.
- Derivatives are of values that helper invocations know too, and are taken with whole quads.
- Subgroup operations are in identities that hold however fragments are grouped.
- Floating-point arithmetic is exact, or rounded to a whole number that it is close to.

Each program uses a few of the features, so that no one of them always hides another.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from .case_text import WIDTH
from .program import Program, Statement

BUFFERS = ("B[IX({})]", "BS[0].v[IX({})]", "BS[1].v[IX({})]", "C[IX({})]", "BV[CELL][({}) & 3u]")
IMAGES = ("A", "A2", "AA[0]", "AA[1]")
ATOMICS = ("Add", "Xor", "Exchange", "Max", "Or")
BARRIERS = ("memoryBarrier();", "memoryBarrierBuffer();", "memoryBarrierImage();")

STRUCTURE = ("barrier", "copy", "branch", "loop", "discard")
FEATURES = (
    *STRUCTURE,
    *("atomic", "switch", "function", "return"),
    *("indexed", "bindless", "vector", "view", "early", "lead", "own", "signal", "texture"),
    *("derivative", "subgroup", "table", "array", "wide", "counter", "sampler"),
)
FIRST_FETCHING = 1_000_000  # shaders from this number on fetch, under random state
NOT_IN_ES = {"indexed", "bindless", "wide", "sampler"}


@dataclass(frozen=True)
class Place:
    part: str  # before, section or after
    depth: int = 0
    whole_quads: bool = True
    in_loop: bool = False
    may_return: bool = False


class Generator:
    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.fetches = seed >= FIRST_FETCHING
        self.spelling = rng.choice(("arb", "arb", "arb", "nv", "es", "intel", "intel"))
        share = rng.choice((0.12, 0.25, 0.5))
        self.features = {name for name in FEATURES if rng.random() < share}
        self.features |= {name for name in ("branch", "discard") if rng.random() < 0.25}
        # A few features, used densely, meet in ways that they rarely do among many.
        self.dense = rng.random() < 0.3
        if self.dense:
            self.features = set(rng.sample(STRUCTURE, 2) + rng.sample(FEATURES, 1))
        self.features -= NOT_IN_ES if self.spelling == "es" else set()

        names = [*BUFFERS, *IMAGES]
        names = rng.choice((names, names, list(BUFFERS), list(IMAGES)))
        self.memory = rng.sample(names, rng.randint(3 if self.dense else 1, 4))
        self.words = 1 if self.dense else rng.choice((1, 1, 2, 4))
        self.last_early = rng.randint(1, 5)
        self.kills = rng.choice((("discard;",),) * 3 + (("demote;",), ("discard;", "demote;")))
        self.names = 0

    def has(self, feature: str) -> bool:
        return feature in self.features

    @property
    def kill(self) -> str:
        return self.rng.choice(self.kills)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def register(self) -> str:
        return f"r{self.rng.randrange(4)}"

    def word(self) -> str:
        constant = f"{self.rng.randrange(self.words)}u"
        return self.rng.choice((constant,) * 6 + (self.register(), "u1"))

    def known(self) -> str:
        """A value that helper invocations have too."""
        return self.rng.choice(("c0", "c1", "c2", "id"))

    def value(self, place: Place, depth: int = 0) -> str:
        rng = self.rng
        if depth > 2 or rng.random() < 0.45:
            leaves = (self.register(), self.register(), self.known(), "u1", "U[3].x")
            return rng.choice((*leaves, f"{rng.randrange(100)}u"))

        forms = ["({a} + {b})", "({a} * {b})", "({a} ^ {b})", "hash({a})", "min({a}, {b})"]
        forms += ["({a} < {b} ? {a} : id)", "U[{a} & 15u].y", "uint(float({a} & 255u) * 0.5 + 3.0)"]
        if self.has("table"):
            forms += ["TABLE[{a} % 24u]", "R[{a} & 63u]", "R[u2]"] * 2
        if self.has("wide"):
            forms += ["uint((uint64_t({a}) * uint64_t({b})) >> 20)", "uint(double({a}) * 0.5lf)"]
        if self.has("texture"):
            at = "vec2({a} & 63u, {b} & 63u) / 64.0"
            forms += [
                "packUnorm4x8(texelFetch(TX[0], ivec2({a} & 15u, {b} & 15u), 0))",
                f"packUnorm4x8(textureLod(TX[u1], {at}, 1.5))",
                f"packUnorm4x8(textureGather(TX[1], {at}, 2))",
                f"packUnorm4x8(textureGrad(TX[1], {at}, vec2(0.125, 0), vec2(0, 0.25)))",
            ]
        if self.has("derivative") and place.whole_quads:
            forms += [
                "uint(int(dFdx(float({k} & 255u))))",
                "uint(fwidth(float({k} & 255u)))",
                "packUnorm4x8(texture(TX[1], gl_FragCoord.xy / 8.0))",
                "packUnorm4x8(texture(TX[0], uv))",
            ]
        if self.spelling == "es":
            forms += [
                "uint(round(narrow(float({a} & 15u) * 1.00392163) * narrow(2.0)))",
                "uint(narrow(float({a} & 31u)) * narrow(float({b} & 7u)) + narrow(0.5))",
            ] * 2
        if place.part == "section":
            forms += [self.load(rng.choice(self.memory), self.word())] * 3

        form = rng.choice(forms)
        a, b = (self.value(place, depth + 1) if f"{{{x}}}" in form else "" for x in "ab")
        return form.format(a=a, b=b, k=self.known())

    def condition(self, place: Place) -> tuple[str, bool]:
        """Also whether all of a quad agree. $0 may stand in it."""
        rng = self.rng
        if rng.random() < 0.35:
            return rng.choice(("u1 != 0u", "u0 != 0u", "U[2].x > u2", "(id & 1u) == 0u")), True
        forms = ("($0 & 1u) == 0u", "$0 % 3u == 1u", "($0 & 3u) != 1u", "(P.x & 1) == 0", "P.x < 9")
        return rng.choice(forms), False

    def load(self, memory: str, word: str) -> str:
        return memory.format(word) if "{}" in memory else f"imageLoad({memory}, AT({word})).x"

    def store(self, memory: str, word: str, value: str) -> str:
        if "{}" in memory:
            return f"{memory.format(word)} = {value};"
        return f"imageStore({memory}, AT({word}), uvec4({value}));"

    def fold(self, memory: str, word: str) -> str:
        return self.store(memory, word, f"{self.load(memory, word)} * 33u + $0")

    def in_section(self) -> list[str]:
        rng, r, word = self.rng, self.register(), self.word()
        memory, other = rng.choice(self.memory), rng.choice(self.memory)
        texts = [self.fold(memory, word)] * 4
        texts += [f"{r} += {self.load(memory, word)};", self.store(memory, word, "$0")] * 2

        if self.has("atomic"):
            op = rng.choice(ATOMICS)
            call = f"atomic{op}({memory.format(word)}, $0)"
            call = call if "{}" in memory else f"imageAtomic{op}({memory}, AT({word}), $0)"
            texts += [f"{call};", f"{r} ^= {call};"] if "BV" not in memory else []
        if self.has("copy"):
            texts += [self.store(memory, word, self.load(other, word))] * (16 if self.dense else 4)
            texts += [f"update(B[IX({self.rng.randrange(self.words)}u)], $0);"]
        if self.has("vector"):
            texts += ["BV[CELL] = BV[CELL].yzwx * 3u + $0;"]
            if self.spelling != "es":
                texts += ["imageStore(F, AT(0u), imageLoad(F, AT(0u)).wxyz * 33u + $0);"] * 2
        if self.has("view"):
            texts += [f"imageStore(BI, IX({word}), imageLoad(BI, IX({word})) * 33u + $0);"] * 2
            factor = rng.choice(("u0", "0u", "1u"))
            texts += [f"{r} += imageAtomicAdd(BI, IX({word}), $0 * {factor});"]
        if self.has("early"):
            texts += [f"if (id <= {self.last_early}u) {self.fold('E[IX({})]', self.word())}"] * 8
        if self.has("indexed"):
            texts += self.indexed(word) * 2
        if self.has("bindless"):
            texts += self.bindless(word)
        if self.has("signal"):
            texts += self.signal() * 3
        return texts

    def indexed(self, word: str) -> list[str]:
        """The index is the same for all fragments that use it, and for no others. The reference
        gives it to the discarded ones too, so that it does not rely on how they are guarded."""
        k = self.name("k")
        template = self.rng.choice(("BS[%s].v[IX({})]", "AA[%s]"))
        fold = self.fold(template % k, word)
        texts = [
            self.fold(template % "u1", word),
            f"{{ uint {k} = $0 & 1u; if ({k} >= u1) {fold} }}",
        ]
        if self.has("discard"):
            fold = self.fold(template % f"IS_REFERENCE ? 1u : {k}", word)
            texts += [f"{{ uint {k} = $0 & 1u; if ({k} < u1) discard; {fold} }}"] * 2
        return texts

    def bindless(self, word: str) -> list[str]:
        """U is noise, so as a handle it must never be used."""
        image, r = self.name("image"), self.register()
        fetch = "packUnorm4x8(textureLod(HANDLE_TEXTURE({}.xy), vec2($0 & 15u) / 16.0, 0.0))"
        texts = [
            f"{{ HANDLE_IMAGE({image}, HANDLES[u1].xy); {self.fold(image, word)} }}",
            f"{r} += {fetch.format('HANDLES[3]')};",
            f"if (hash($0) == U[1].x) {r} += {fetch.format('U[0]')};",
        ]
        if self.has("discard"):
            good = self.name("good")
            choice = fetch.format(f"({good} || IS_REFERENCE ? HANDLES[2] : U[0])")
            texts += [
                f"{{ bool {good} = $0 % 3u != 0u; if (!{good}) discard; {r} += {choice}; }}",
                f"if (id % 3u == 0u) {{ if (hash($0) != U[1].x) discard; {r} += "
                f"{fetch.format('(IS_REFERENCE ? HANDLES[2] : U[0])')}; }}",
            ]
        return texts

    def signal(self) -> list[str]:
        """Data and then a flag, for a pixel in another tile, which never sees the flag alone."""
        there = f"ivec3({WIDTH - 1} - P.x, P.y, SAMPLE * 4 + {{}})"
        send = "imageStore(S, AT(0u), uvec4(id));\nmemoryBarrier();\n"
        send += "imageStore(S, AT(1u), uvec4(id));"
        receive = f"{{\n   uint flag = imageLoad(S, {there.format(1)}).x;\n   memoryBarrier();\n"
        receive += f"   if (imageLoad(S, {there.format(0)}).x < flag) "
        receive += "imageStore(S, AT(2u), uvec4(1));\n}"
        return [f"{receive}\n{send}", f"{send}\n{receive}"]

    def outside(self, place: Place) -> list[str]:
        r, texts = self.register(), []
        if place.part == "before" and self.has("lead"):
            barrier = "" if self.spelling == "intel" else " memoryBarrier();"
            memory = self.rng.choice(self.memory)
            for text in (self.fold(memory, self.word()), f"{r} += {self.load(memory, '0u')};"):
                texts += [f"if (id == 1u) {{ {text}{barrier} }}"] * 2
        if place.part == "after" and self.has("early"):
            # Words 0 and 1 are only read here, and the others only added to.
            late, source = f"id > {self.last_early}u", self.rng.choice(("E", "ERO", "ERO"))
            texts += [
                f"if ({late}) {r} += {source}[IX(0u)];",
                f"{{ uint word = {source}[IX($0 & 1u)]; {r} ^= {late} ? word : 0u; }}",
                f"if ({late}) atomicAdd(E[IX(2u + (c0 & 1u))], $0);",
            ] * 3
        return texts

    def subgroup(self, place: Place) -> list[str]:
        r = self.register()
        texts = [
            f"{r} += subgroupShuffle($0, gl_SubgroupInvocationID + u0);",
            f"{r} += uint(subgroupBallotBitExtract(subgroupBallot(($0 & 1u) == 0u), "
            "gl_SubgroupInvocationID));",
            f"{{ bool b = $0 % 3u == 0u; {r} += uint(subgroupAny(b) && b); }}",
            f"{r} += subgroupBroadcastFirst(u2 + uint(P.x < 0));",
            f"{{ uint v = $0; {r} += subgroupInclusiveAdd(v) - subgroupExclusiveAdd(v); }}",
            f"{{ uint v = $0; {r} += uint(subgroupMin(v) <= v); }}",
        ]
        if place.whole_quads:
            texts += [f"{r} += subgroupQuadSwapHorizontal({self.known()} & 255u);"]
        return texts

    def simple(self, place: Place) -> list[str]:
        r = self.register()
        texts = [f"{r} = {r} * 3u + $0;"] * 2
        texts += self.in_section() if place.part == "section" else self.outside(place)
        if self.has("barrier"):
            barriers = [self.rng.choice(BARRIERS), f"if (u1 != 0u) {BARRIERS[0]}"]
            texts += barriers * (5 if self.dense else 2)
        if self.has("own"):
            texts += ["OWN[FRAGMENT] = OWN[FRAGMENT] * 5u + $0;", f"{r} += OWN[FRAGMENT];"]
        if self.has("counter"):
            texts += ["atomicCounterIncrement(COUNTER);"]
        if self.has("array"):
            array, size = self.rng.choice((("few", 4), ("many", 80)))
            texts += [f"{array}[{r} % {size}u] += $0;", f"{r} += {array}[$0 % {size}u];"]
        if self.has("subgroup"):
            texts += self.rng.sample(self.subgroup(place), 2)
        if self.has("discard"):
            texts += [f"if ($0 % {self.rng.choice((3, 5, 7))}u == 1u) {self.kill}"] * (
                (8 if place.part == "section" else 4) if self.dense else 2
            )
            texts += [f"if (id % 4u == 2u) {self.kill}"]
            texts += [self.kill] if place.depth else []
        return texts

    def branch(self, place: Place) -> Statement:
        condition, agreed = self.condition(place)
        inner = replace(place, whole_quads=place.whole_quads and agreed)
        text, blocks = f"if ({condition}) {{\n   @0\n}}", [self.block(inner)]
        if self.rng.random() < 0.3:
            text, blocks = f"{text} else {{\n   @1\n}}", [*blocks, self.block(inner)]
        return Statement(text, [self.value(place)], blocks)

    def switch(self, place: Place) -> Statement:
        inner = replace(place, whole_quads=False)
        text = "switch ($0 % 3u) {\ncase 0u:\n   @0\ncase 1u:\n   @1\n   break;\n"
        text += "default:\n   @2\n   break;\n}"
        return Statement(text, [self.value(place)], [self.block(inner) for _ in range(3)])

    def loop(self, place: Place) -> Statement:
        """Whatever the body does, the counter ends the loop."""
        rng, i, n = self.rng, self.name("i"), self.name("n")
        text, may_continue = rng.choice(
            (
                (f"for (uint {i} = 0u; {i} < {n}; {i}++) {{\n      @0\n   }}", True),
                (f"uint {i} = 0u;\n   while ({i}++ < {n}) {{\n      @0\n   }}", True),
                (f"uint {i} = 0u;\n   do {{\n      @0\n   }} while (++{i} < {n});", True),
                (
                    f"uint {i} = 0u;\n   while (true) {{\n      @0\n      "
                    f"if ({i}++ >= {n}) break;\n   }}",
                    False,
                ),
            )
        )
        count = rng.choice(("$0 & 3u", "$0 & 3u", "id & 3u", "u2", "2u"))
        inner = replace(place, whole_quads=False, in_loop=True)
        body = self.block(inner)
        for jump in ("break", "continue")[: 1 + may_continue]:
            if rng.random() < 0.25:
                leave = Statement(f"if ($0 % 3u == 0u) {jump};", [self.value(inner)])
                body.insert(rng.randint(0, len(body)), leave)
        text = f"{{\n   uint {n} = {count};\n   {text}\n}}"
        return Statement(text, [self.value(place)], [body])

    def function(self, place: Place) -> Statement:
        inner = replace(place, in_loop=False, may_return=True, whole_quads=False)
        return Statement("@0", [], [self.block(inner)], self.name("f"))

    def statement(self, place: Place) -> Statement:
        compound: dict[str, Callable[[Place], Statement]] = {
            "branch": self.branch,
            "loop": self.loop,
            "switch": self.switch,
            "function": self.function,
        }
        choices = [make for name, make in compound.items() if self.has(name)]
        if choices and place.depth < 3 and self.rng.random() < 0.4 - 0.1 * place.depth:
            return self.rng.choice(choices)(replace(place, depth=place.depth + 1))

        texts = self.simple(place)
        if place.may_return and self.has("return"):
            texts += ["if ($0 % 3u == 0u) return;"] * 3
        return Statement(self.rng.choice(texts), [self.value(place)])

    def block(self, place: Place, counts: tuple[int, ...] = (1, 1, 2, 3)) -> list[Statement]:
        return [self.statement(place) for _ in range(self.rng.choice(counts))]

    def through_sampler(self) -> Statement:
        """Under INTEL ordering, a fetch sees what earlier fragments stored."""
        size = "vec2(textureSize(AS, 0).xy)"
        at = f"vec3((vec2(P) + 0.5) / {size}, float(SAMPLE * 4))"
        texts = [
            f"imageStore(A, AT(0u), {fetch} * 33u + id);"
            for fetch in ("texelFetch(AS, AT(0u), 0)", f"textureLod(AS, {at}, 0.0)")
        ]
        texts += ["imageStore(BI, IX(0u), texelFetch(BT, IX(0u)) * 33u + id);"]
        return Statement(self.rng.choice(texts))

    def ordered_part(self) -> list[Statement]:
        section = self.block(Place("section"), (2, 3, 4) if self.dense else (1, 1, 2, 2, 3, 4, 6))
        if self.spelling != "intel":
            return [Statement("BEGIN;\n@0\nEND;", [], [section])]

        if self.has("sampler") and not self.has("lead"):
            section.insert(0, self.through_sampler())
        begin = self.rng.choice(
            (
                "BEGIN;\n@0",
                "BEGIN;\n@0",
                "if ((c0 & 1u) == 0u) { BEGIN; } else { BEGIN; }\n@0",
                "for (uint n = 0u; n <= (c0 & 1u); n++) { BEGIN; }\n@0\nBEGIN;",
                "if (id % 3u != 0u) {\n   BEGIN;\n   @0\n}",
            )
        )
        # A later fragment that has not called it is not ordered, so it must leave E alone.
        self.features -= {"early"} if "id % 3u" in begin else set()
        return [Statement(begin, [], [section], self.name("f") if self.rng.random() < 0.3 else "")]

    def settings(self) -> tuple[list[str], list[str]]:
        rng = self.rng
        fixed = [self.spelling, f"scene={rng.randrange(1000)}"]
        samples = rng.choice((1,) * 10 + (2, 4, 4, 4, 8))
        per_sample = samples > 1 and (self.fetches or rng.random() < 0.4)
        fixed += [f"samples={samples}"] if samples > 1 else []
        fixed += ["per-sample"] if per_sample else []
        if self.spelling != "intel" and rng.random() < 0.6:
            by_sample = (samples == 1 or per_sample) and rng.random() < 0.6
            fixed += [f"{'sample' if by_sample else 'pixel'}_interlock_ordered"]

        odds = {"color": 0.7, "keep": 0.25, "blend": 0.3, "depth-test": 0.2, "depth-out": 0.12}
        odds |= {"stencil-out": 0.08, "mask-out": 0.1, "alpha-to-coverage": 0.1, "early": 0.1}
        odds |= {"dual": 0.2, "separate": 0.1, "binary": 0.1, "many-draws": 0.2}
        if self.fetches:
            fixed += ["color", "fetch", f"state={rng.randrange(1 << 16)}"]
            odds |= {"color": 0, "blend": 0.4, "logic": 0.1, "depth-test": 0.5, "depth-out": 0.2}
            odds |= {"last-depth": 0.15, "last-stencil": 0.15}
        optional = [name for name, chance in odds.items() if rng.random() < chance]
        if "color" not in fixed + optional:
            optional = [n for n in optional if n not in ("dual", "alpha-to-coverage", "blend")]
        if "early" in optional:
            optional = [name for name in optional if not name.startswith("last-")]
        if self.spelling == "es" and "stencil-out" in optional:
            optional.remove("stencil-out")
        return fixed, optional

    def program(self) -> Program:
        fixed, optional = self.settings()
        if self.fetches and self.rng.random() < 0.4:
            self.features -= {"lead", "early", "signal"}
            return Program(fixed, optional, self.block(Place("before"), (1, 2, 3, 5)))

        main = self.block(Place("before"), (0, 0, 1, 2, 3)) + self.ordered_part()
        after = Place("after", may_return=True, whole_quads=not self.has("return"))
        counts = (2, 3, 4) if self.dense and self.has("discard") else (0, 0, 1, 2, 3)
        main += self.block(after, (1, 2) if self.has("early") else counts)
        return Program(fixed, optional, main)


def generate(seed: int) -> Program:
    return Generator(seed).program()
