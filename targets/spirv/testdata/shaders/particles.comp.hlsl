// Structured buffers with counters, and shared memory.
struct Particle { float3 position; float life; };
StructuredBuffer<Particle> before : register(t0);
AppendStructuredBuffer<Particle> after : register(u1);
RWByteAddressBuffer totals : register(u2);
RWTexture2D<float4> heat : register(u3);
groupshared uint alive;

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    Particle p = before[id.x];
    if ((p.life -= 0.1) > 0) {
        after.Append(p);
        InterlockedAdd(alive, 1);
    }
    GroupMemoryBarrierWithGroupSync();
    totals.Store(4 * id.y, alive + asuint(WaveActiveSum(p.life)));
    heat[id.xy] += float4(p.position, 1);
}
