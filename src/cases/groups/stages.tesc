// OpenGL orders patches, but not the triangles of one, so each stays one triangle.

layout(vertices = 3) out;

flat in uint vertex_id[];
patch out uint patch_id;

void main()
{
   gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
   patch_id = vertex_id[0];
   gl_TessLevelOuter[gl_InvocationID] = 1.0;
   gl_TessLevelInner[0] = 1.0;
}
