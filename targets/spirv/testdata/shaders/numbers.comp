#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_debug_printf : require
// Numbers of every width, atomics and subgroups.
layout(local_size_x = 32) in;
layout(binding = 0, scalar) restrict buffer Data {
    i8vec3 small; uint16_t medium; f16vec2 halves; int64_t large; dvec2 exact; float total; uint bits;
};
shared uint turn;

void main() {
    small = small * int8_t(-3) + i8vec3(-128, 0, 127);
    medium ^= 0xFFFFus;
    halves = fma(halves, f16vec2(0.333hf), f16vec2(-0.0hf));
    large = large / -9223372036854775807l + int64_t(small.x);
    exact = mod(exact, 1e-310lf) + 0.1lf;
    uint carry, high, low;
    umulExtended(uaddCarry(bits, 0x80000000u, carry), 3u, high, low);
    int exponent;
    float whole, part = modf(frexp(total, exponent), whole);
    atomicAdd(total, isnan(part) ? uintBitsToFloat(0x7FC00001u) : ldexp(whole, exponent) + 1.0 / 0.0);
    atomicCompSwap(turn, carry, bitfieldInsert(high, low, 3, findMSB(exponent)));
    barrier();
    bits = atomicLoad(turn, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);
    bits += subgroupExclusiveAdd(bits) + subgroupClusteredMax(bits, 4) + subgroupBallotBitCount(subgroupBallot(part > 0));
    if (subgroupElect()) debugPrintfEXT("bits \"%u\"\n", packHalf2x16(vec2(halves)));
}
