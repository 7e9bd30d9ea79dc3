#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
// Buffer references that refer to themselves and to each other.
layout(buffer_reference) buffer Leaf;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; Leaf leaves[2]; int key; };
layout(buffer_reference, std430) buffer Leaf { Node parent; volatile float weights[]; };
layout(push_constant) uniform Push { Node root; uvec2 address; };

Node last(restrict Node node) {
    while (uint64_t(node.next) != 0) node = node.next;
    return node;
}

void main() {
    Node end = last(root + 1);
    end.leaves[1] = Leaf(address);
    end.leaves[0].weights[atomicAdd(end.key, 1)] = float(end.leaves[1].parent.key);
}
