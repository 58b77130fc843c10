// What HLSL does in its own way.
// SPDX-License-Identifier: MIT-0

float sc_angle(float y, float x) { return x == 0.0 && y == 0.0 ? 0.0 : atan2(y, x); }

float3 sc_image_size(Texture2D map, SamplerState map_sampler, float3 in_blender)
{
    uint wide, tall;
    map.GetDimensions(wide, tall);
    return float3(wide, tall, 1.0);
}

// Unity counts an image's rows from the bottom, and Unreal from the top.
void sc_texture(Texture2D map, SamplerState map_sampler, float3 size, float x, float y, float3 footprint,
    out float3 texel, out float alpha)
{
#ifdef SCAENA_UNREAL
    float2 at = float2(x, 1.0 - y);
#else
    float2 at = float2(x, y);
#endif
    float4 found = map.SampleGrad(map_sampler, at, ddx(footprint.xy), ddy(footprint.xy));
    texel = found.rgb;
    alpha = found.a;
}

// The engine decodes a texture that is marked as sRGB.
float3 sc_texel_from_srgb(float3 texel) { return texel; }

float3 sc_texel_as_srgb(float3 texel) { return sc_to_srgb(texel); }
