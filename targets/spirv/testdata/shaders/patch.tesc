#version 460
// Arrays of blocks, and outputs for each patch.
layout(vertices = 3) out;
layout(location = 0) patch out vec4 centre;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    if (gl_InvocationID == 0) {
        centre = mix(gl_out[1].gl_Position, gl_out[2].gl_Position, 0.5);
        gl_TessLevelOuter = float[4](1, 2, 3, 0);
    }
}
