#version 460
// Matrices, blocks with layouts, built-in blocks and interpolation.
layout(set = 0, binding = 0, std140) uniform Camera {
    layout(row_major) mat4 view;
    mat3x4 bones[8];
    vec4 planes[2];
} camera;
layout(push_constant) uniform Push { layout(offset = 16) vec2 shift; uint flags; } push;
layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 joints;
layout(location = 2) in vec4 weights;
layout(location = 0) out Surface { vec3 normal; flat int layer; noperspective vec2 screen; } surface;
layout(location = 4, component = 2, xfb_buffer = 0, xfb_offset = 0) out float depth;
invariant gl_Position;

void main() {
    mat3x4 skin = mat3x4(0);
    for (int i = 0; i < 4; ++i) skin += camera.bones[joints[i]] * weights[i];
    precise vec3 world = vec4(position, 1) * skin + vec3(push.shift, 0);
    gl_Position = camera.view * vec4(world, 1);
    gl_ClipDistance[0] = dot(camera.planes[push.flags & 1u], vec4(world, 1));
    surface.normal = normalize(transpose(inverse(mat3(camera.view))) * world);
    surface.layer = gl_InstanceIndex - gl_BaseInstance;
    surface.screen = gl_Position.xy / gl_Position.w;
    depth = determinant(outerProduct(surface.screen, push.shift));
}
