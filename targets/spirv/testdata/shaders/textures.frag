#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_demote_to_helper_invocation : require
// Images, samplers and their operands.
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(binding = 3) uniform isampler2DMS samples;
layout(binding = 4, r32ui) uniform coherent uimage2D counts;
layout(binding = 5) uniform mediump sampler2D colours;
layout(binding = 6, input_attachment_index = 1) uniform subpassInput earlier;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int material;
layout(location = 0, index = 0) out mediump vec4 colour;
layout(depth_greater) out float gl_FragDepth;
const ivec2 corners[4] = {ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)};

vec4 blurred(sampler2D image, vec2 at) { return textureGrad(image, at, dFdxFine(at), dFdyCoarse(at)); }

void main() {
    colour = texture(sampler2D(textures[nonuniformEXT(material)], nearest), uv, 0.5);
    if (colour.a < 0.1) discard;
    if (colour.a < 0.2) demote;
    colour *= texture(shadows, vec4(uv, 1, gl_FragCoord.z)) + blurred(colours, interpolateAtCentroid(uv));
    colour += textureGatherOffsets(colours, uv, corners, 2) + textureLodOffset(colours, uv, 1, ivec2(2, 0));
    colour += texelFetch(samples, textureSize(samples) / 2, gl_SampleID) + subpassLoad(earlier);
    vec4 texel;
    if (sparseTexelsResidentARB(sparseTextureARB(colours, uv, texel))) colour -= texel;
    imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), uint(textureQueryLod(colours, uv).x));
    gl_FragDepth = fwidth(uv.x);
}
