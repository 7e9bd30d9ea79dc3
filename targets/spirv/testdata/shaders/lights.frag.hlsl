// Separate samplers, constant buffers and semantics.
struct Light { float3 position; float range; row_major float4x4 shadow; };
cbuffer Scene : register(b0) { Light lights[4]; uint count; };
Texture2D<float4> albedo : register(t1);
Texture2D<float> depths : register(t2);
SamplerState smooth : register(s3);
SamplerComparisonState closer : register(s4);
struct Pixel { float4 position : SV_Position; centroid float2 uv : TEXCOORD0; nointerpolation uint mask : MASK; };
static const float weights[3] = {0.25, 0.5, 0.25};

float4 main(Pixel pixel) : SV_Target0 {
    float4 colour = albedo.Sample(smooth, pixel.uv);
    clip(colour.a - 0.5);
    [loop] for (uint i = 0; i < count; i++) {
        [branch] if ((pixel.mask & (1u << i)) == 0) continue;
        float4 at = mul(pixel.position, lights[i].shadow);
        colour.rgb += saturate(depths.SampleCmpLevelZero(closer, at.xy, at.z)) * weights[i % 3];
    }
    return colour;
}
