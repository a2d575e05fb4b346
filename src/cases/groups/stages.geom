// Two triangles come as one with adjacency. Invocations keep their order, as do one's primitives.

layout(triangles_adjacency, invocations = INVOCATIONS) in;
layout(triangle_strip, max_vertices = 6) out;

flat in uint vertex_id[];
#if FEEDBACK
layout(xfb_offset = 0)
#endif
flat out uint id;

void main()
{
   for (int triangle = gl_InvocationID; triangle < 2; triangle += INVOCATIONS) {
      for (int i = 3 * triangle; i < 3 * triangle + 3; i++) {
         gl_Position = gl_in[i].gl_Position;
         id = vertex_id[i];
         EmitVertex();
      }
      EndPrimitive();
   }
}
