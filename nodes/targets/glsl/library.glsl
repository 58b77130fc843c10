// What GLSL, Godot's language and HLSL share, and OSL has built in: hashes, Perlin noise, textures and slopes.
// SPDX-License-Identifier: MIT-0

float sc_angle(float y, float x) { return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x); }

// Bob Jenkins' public-domain hash, lookup3, of four keys at once. Drivers inline every call, and some take minutes to
// compile what comes of many small functions and branches, so the noise has few of either.
uvec4 sc_avalanche(uvec4 first, uvec4 second, uvec4 third)
{
    uvec4 c = (third ^ second) - ((second << 14u) | (second >> 18u));
    uvec4 a = (first ^ c) - ((c << 11u) | (c >> 21u));
    uvec4 b = (second ^ a) - ((a << 25u) | (a >> 7u));
    c = (c ^ b) - ((b << 16u) | (b >> 16u));
    a = (a ^ c) - ((c << 4u) | (c >> 28u));
    b = (b ^ a) - ((a << 14u) | (a >> 18u));
    return (c ^ b) - ((b << 24u) | (b >> 8u));
}

uvec4 sc_four(uint x) { return uvec4(x, x, x, x); }

// lookup3 of one to three words. Those beyond the count must be zero.
uvec4 sc_lookup(uint count, uvec4 x, uvec4 y, uvec4 z)
{
    uint start = 0xdeadbeefu + 4u * count + 13u;
    return sc_avalanche(x + start, y + start, z + start);
}

// lookup3 of four words, which stirs the first three before it takes the last.
uvec4 sc_lookup4(uvec4 x, uvec4 y, uvec4 z, uvec4 w)
{
    uint start = 0xdeadbeefu + 16u + 13u;
    uvec4 a = x + start, b = y + start, c = z + start;
    a = (a - c) ^ ((c << 4u) | (c >> 28u)); c += b;
    b = (b - a) ^ ((a << 6u) | (a >> 26u)); a += c;
    c = (c - b) ^ ((b << 8u) | (b >> 24u)); b += a;
    a = (a - c) ^ ((c << 16u) | (c >> 16u)); c += b;
    b = (b - a) ^ ((a << 19u) | (a >> 13u)); a += c;
    c = (c - b) ^ ((b << 4u) | (b >> 28u)); b += a;
    return sc_avalanche(a + w, b, c);
}

// A number from 0 to 1 for each key.
float sc_hash1d(vec3 key)
{
    return float(sc_lookup(1u, floatBitsToUint(key.xxxx), sc_four(0u), sc_four(0u)).x) / 4294967295.0;
}

// A number from 0 to 1 for each key.
float sc_hash2d(vec3 key)
{
    return float(sc_lookup(2u, floatBitsToUint(key.xxxx), floatBitsToUint(key.yyyy), sc_four(0u)).x) / 4294967295.0;
}

// A number from 0 to 1 for each key.
float sc_hash3d(vec3 key)
{
    uvec3 bits = floatBitsToUint(key);
    return float(sc_lookup(3u, bits.xxxx, bits.yyyy, bits.zzzz).x) / 4294967295.0;
}

// A number from 0 to 1 for each key.
float sc_hash4d(vec4 key)
{
    uvec4 bits = floatBitsToUint(key);
    return float(sc_lookup4(bits.xxxx, bits.yyyy, bits.zzzz, bits.wwww).x) / 4294967295.0;
}

// Godot cannot mask a vector with a scalar.
vec4 sc_bits(uvec4 hash, uint mask) { return vec4(hash & sc_four(mask)); }

// The index of the lattice's cell along one axis. The noise repeats after 100,000 cells.
uint sc_lattice(float x) { return uint(int(floor(x) - trunc(x / 100000.0) * 100000.0)); }

// Perlin's improved noise, from about -1 to 1. A corner has one of sixteen slopes.
float sc_perlin1d(vec3 at)
{
    float f = fract(at.x);
    uvec4 hash = sc_lookup(1u, uvec4(0u, 1u, 0u, 1u) + sc_lattice(at.x), sc_four(0u), sc_four(0u));
    vec4 slope = (sc_bits(hash, 7u) + 1.0) * (1.0 - sc_bits(hash, 8u) * 0.25);
    return 0.25 * mix(slope.x * f, slope.y * (f - 1.0), sc_fade(f));
}

// Perlin's improved noise, from about -1 to 1. A corner's gradient is one of the eight moves of a knight.
float sc_perlin2d(vec3 at)
{
    uvec4 x = uvec4(0u, 0u, 1u, 1u), y = uvec4(0u, 1u, 0u, 1u);
    uvec4 hash = sc_lookup(2u, x + sc_lattice(at.x), y + sc_lattice(at.y), sc_four(0u));
    vec2 f = fract(at.xy);
    vec4 dx = f.x - vec4(x), dy = f.y - vec4(y), turned = sc_bits(hash, 4u) * 0.25;
    vec4 corners = mix(dx, dy, turned) * (1.0 - sc_bits(hash, 1u) * 2.0);
    corners += mix(dy, dx, turned) * (2.0 - sc_bits(hash, 2u) * 2.0);
    vec2 pair = mix(corners.xy, corners.zw, sc_fade(f.x));
    return 0.6616 * mix(pair.x, pair.y, sc_fade(f.y));
}

// What the four corners of a cube's face add at offsets from them. Each gradient points at an edge of a cube.
vec4 sc_face3d(uvec4 hash, vec4 dx, vec4 dy, vec4 dz)
{
    vec4 upper = sc_bits(hash, 8u) * 0.125, middle = sc_bits(hash, 4u) * 0.25, odd = sc_bits(hash, 1u);
    vec4 second = mix(mix(dy, dz, middle), mix(dz, dx, middle * (1.0 - odd)), upper);
    return mix(dx, dy, upper) * (1.0 - odd * 2.0) + second * (1.0 - sc_bits(hash, 2u));
}

// Perlin's improved noise, from about -1 to 1.
float sc_perlin3d(vec3 at)
{
    uvec4 up = uvec4(0u, 0u, 1u, 1u), over = uvec4(0u, 1u, 0u, 1u);
    uvec4 x = sc_four(sc_lattice(at.x)), y = up + sc_lattice(at.y), z = over + sc_lattice(at.z);
    vec3 f = fract(at);
    vec4 dy = f.y - vec4(up), dz = f.z - vec4(over);
    vec4 left = sc_face3d(sc_lookup(3u, x, y, z), f.xxxx, dy, dz);
    vec4 face = mix(left, sc_face3d(sc_lookup(3u, x + 1u, y, z), f.xxxx - 1.0, dy, dz), sc_fade(f.x));
    vec2 pair = mix(face.xy, face.zw, sc_fade(f.y));
    return 0.982 * mix(pair.x, pair.y, sc_fade(f.z));
}

// Perlin's improved noise, from about -1 to 1. A corner's gradient points at an edge of a hypercube.
float sc_perlin4d(vec4 at)
{
    uvec4 up = uvec4(0u, 0u, 1u, 1u), over = uvec4(0u, 1u, 0u, 1u);
    uvec4 cell = uvec4(sc_lattice(at.x), sc_lattice(at.y), sc_lattice(at.z), sc_lattice(at.w));
    vec4 f = fract(at);
    vec4 dz = f.z - vec4(up), dw = f.w - vec4(over), face = f * 0.0;
    for (uint i = 0u; i < 4u; i++) {
        uvec2 hop = uvec2(i & 1u, i >> 1u);
        uvec4 hash = sc_lookup4(cell.xxxx + hop.x, cell.yyyy + hop.y, up + cell.z, over + cell.w);
        vec4 dx = f.xxxx - float(hop.x), dy = f.yyyy - float(hop.y);
        vec4 upper = sc_bits(hash, 16u) * 0.0625, middle = sc_bits(hash, 8u) * 0.125;
        vec4 corners = mix(dx, dy, upper * middle) * (1.0 - sc_bits(hash, 1u) * 2.0);
        corners += mix(dy, dz, upper) * (1.0 - sc_bits(hash, 2u));
        corners += mix(dz, dw, max(upper, middle)) * (1.0 - sc_bits(hash, 4u) * 0.5);
        face += corners * sc_fade(1.0 - abs(dx.x)) * sc_fade(1.0 - abs(dy.x));
    }
    vec2 pair = mix(face.xy, face.zw, sc_fade(f.z));
    return 0.8344 * mix(pair.x, pair.y, sc_fade(f.w));
}

// The normal of a surface that is raised by a height, from the heights at two short steps beside the point.
// Screen-space derivatives of the height would give blocks of two by two pixels.
vec3 sc_bump(vec3 step_a, vec3 step_b, vec2 beside, vec3 at, vec3 base, float height, float scale, float strength)
{
    return sc_tilt(base, step_a, step_b, (beside.x - height) * scale, (beside.y - height) * scale, strength);
}

// Two steps for a bump, in pixels across the screen. On the surface they are square to each other, a part of a pixel
// long, and do not turn with the camera.
vec4 sc_bump_steps(vec3 at, vec3 facing, float pixels)
{
    vec3 right = dFdx(at);
    vec3 up = dFdy(at);
    float rr = dot(right, right), ru = dot(right, up), uu = dot(up, up);
    float area = length(cross(right, up));
    float longest = sqrt(0.5 * (rr + uu + length(vec2(rr - uu, 2.0 * ru))));
    vec3 a = cross(vec3(1.0, 1.0, 1.0), facing);
    a = sc_unit(dot(a, a) > 1e-8 ? a : cross(vec3(-1.0, 1.0, 1.0), facing));
    vec3 b = cross(facing, a);
    vec2 on_right = vec2(dot(a, right), dot(b, right));
    vec2 on_up = vec2(dot(a, up), dot(b, up));
    vec4 steps = vec4(on_right * uu - on_up * ru, on_up * rr - on_right * ru);
    return steps.xzyw * sc_divide(pixels, area * longest);
}

vec3 sc_beside(vec3 value, vec2 by) { return value + dFdx(value) * by.x + dFdy(value) * by.y; }

float sc_number_beside(float value, vec2 by) { return value + dFdx(value) * by.x + dFdy(value) * by.y; }

vec3 sc_image_size(sampler2D image, vec3 in_blender) { return vec3(vec2(textureSize(image, 0)), 1.0); }

// An image's first row is its top one.
void sc_texture(sampler2D image, vec3 size, float x, float y, vec3 footprint, out vec3 texel, out float alpha)
{
    vec4 found = textureGrad(image, vec2(x, 1.0 - y), dFdx(footprint.xy), dFdy(footprint.xy));
    texel = found.rgb;
    alpha = found.a;
}

vec3 sc_texel_straight(vec3 texel, float alpha) { return texel; }

vec3 sc_texel_from_srgb(vec3 texel) { return sc_from_srgb(texel); }

vec3 sc_texel_as_srgb(vec3 texel) { return texel; }

float sc_encoded(float x) { return x < 0.0031308 ? max(x, 0.0) * 12.92 : 1.055 * pow(abs(x), 1.0 / 2.4) - 0.055; }

vec3 sc_to_srgb(vec3 rgb) { return vec3(sc_encoded(rgb.x), sc_encoded(rgb.y), sc_encoded(rgb.z)); }
