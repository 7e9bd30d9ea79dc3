#version 460
// Streams and invocations.
layout(lines_adjacency, invocations = 2) in;
layout(points, max_vertices = 4) out;
layout(location = 0, stream = 1) out float span;

void main() {
    for (int i = 0; i < gl_in.length(); i++) {
        span = distance(gl_in[0].gl_Position, gl_in[i].gl_Position);
        gl_Layer = gl_InvocationID;
        EmitStreamVertex(1);
    }
    EndStreamPrimitive(1);
}
