#version 460
// Specialization constants, in expressions, sizes and modes.
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int width = 4;
layout(constant_id = 2) const bool wide = true;
layout(constant_id = 3) const float gain = -1.5;
layout(constant_id = 4) const double bias = 0.1;
const int cells = wide && width > 2 ? width * width + 1 : -width;
const ivec3 steps = ivec3(width, 2, cells);
struct Row { float cells[cells]; };
shared Row rows[gl_WorkGroupSize.x];
layout(binding = 0) buffer Data { float head[width]; } data;

void main() {
    float scratch[steps.z];
    for (int i = 0; i < cells; i += steps.y) scratch[i] = data.head[i % width] * gain + float(bias);
    rows[gl_LocalInvocationIndex].cells[0] = scratch[uint(width) >> 1];
    data.head[0] = rows[steps.zx.y].cells[0];
}
