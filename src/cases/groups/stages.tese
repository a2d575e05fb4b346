layout(triangles) in;

patch in uint patch_id;
flat out uint id;

void main()
{
   gl_Position = gl_in[gl_TessCoord.x > 0.5 ? 0 : gl_TessCoord.y > 0.5 ? 1 : 2].gl_Position;
   id = patch_id;
}
