//! arb scene=808 sample_interlock_ordered color
// LLVM parts two joined paths by a constant, and each awaits its own store.
layout(location = 0) out vec4 color;
uint r0, r1, r2;
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   BEGIN;
   imageStore(A, AT(2u), uvec4(id));
   imageStore(A, AT(2u), uvec4(imageLoad(A, AT(1u)).x));
   r1 += OWN[FRAGMENT];
   END;
   color = vec4(unpackUnorm4x8(r0 ^ r1).xyz, float(r2 % 5u) * 0.25);
}
