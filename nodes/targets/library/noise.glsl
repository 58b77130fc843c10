// Fractals of Perlin noise, after Musgrave's chapters in "Texturing and Modeling: A Procedural Approach".
// SPDX-License-Identifier: MIT-0

// Three independent numbers from 0 to 1 for each key.
vec3 sc_random1d(vec3 key)
{
    return vec3(sc_hash1d(key), sc_hash2d(vec3(key.x, 1.0, 0.0)), sc_hash2d(vec3(key.x, 2.0, 0.0)));
}

// Three independent numbers from 0 to 1 for each key.
vec3 sc_random2d(vec3 key)
{
    return vec3(sc_hash2d(key), sc_hash3d(vec3(key.x, key.y, 1.0)), sc_hash3d(vec3(key.x, key.y, 2.0)));
}

// Three independent numbers from 0 to 1 for each key.
vec3 sc_random3d(vec3 key)
{
    float second = sc_hash4d(vec4(key.x, key.y, key.z, 1.0));
    return vec3(sc_hash3d(key), second, sc_hash4d(vec4(key.x, key.y, key.z, 2.0)));
}

// Three independent numbers from 0 to 1 for each key.
vec3 sc_random4d(vec4 key)
{
    float second = sc_hash4d(vec4(key.z, key.x, key.w, key.y));
    return vec3(sc_hash4d(key), second, sc_hash4d(vec4(key.w, key.z, key.y, key.x)));
}

float sc_far(float seed, float axis) { return 100.0 + 100.0 * sc_hash2d(vec3(seed, axis, 0.0)); }

// A shift to an unrelated part of the noise, for each seed.
vec3 sc_elsewhere1d(float seed) { return vec3(100.0 + 100.0 * sc_hash1d(vec3(seed, 0.0, 0.0)), 0.0, 0.0); }

// A shift to an unrelated part of the noise, for each seed.
vec3 sc_elsewhere2d(float seed) { return vec3(sc_far(seed, 0.0), sc_far(seed, 1.0), 0.0); }

// A shift to an unrelated part of the noise, for each seed.
vec3 sc_elsewhere3d(float seed) { return vec3(sc_far(seed, 0.0), sc_far(seed, 1.0), sc_far(seed, 2.0)); }

// A shift to an unrelated part of the noise, for each seed.
vec4 sc_elsewhere4d(float seed)
{
    return vec4(sc_far(seed, 0.0), sc_far(seed, 1.0), sc_far(seed, 2.0), sc_far(seed, 3.0));
}

// A noise of its own along each axis.
vecN sc_swirlNd(vecN at)
{
    vecN sum = at * 0.0;
    for (int axis = 0; axis < N; axis++) {
        vecN along = sc_pointNd(float(axis == 0), float(axis == 1), float(axis == 2), float(axis == 3));
        sum = sum + along * sc_perlinNd(at + sc_elsewhereNd(float(axis)));
    }
    return sum;
}

// Each step of detail adds a finer layer, and part of a step fades one in.
float sc_layers(float detail) { return clamp(detail, 0.0, 15.0) + 1.0; }

// Clouds around 0.5.
float sc_noiseNd(vecN at, float detail, float roughness, float lacunarity)
{
    float frequency = 1.0, weight = 1.0, sum = 0.0, total = 0.0, value = 0.0;
    for (float left = sc_layers(detail); left > 0.0; left -= 1.0) {
        sum += weight * sc_perlinNd(at * frequency);
        total += weight;
        value = mix(value, 0.5 + 0.5 * sum / total, min(left, 1.0));
        frequency *= lacunarity;
        weight *= roughness;
    }
    return value;
}

// Clouds around 0, as the plain sum of their layers.
float sc_fbmNd(vecN at, float detail, float roughness, float lacunarity)
{
    float frequency = 1.0, weight = 1.0, sum = 0.0;
    for (float left = sc_layers(detail); left > 0.0; left -= 1.0) {
        sum += min(left, 1.0) * weight * sc_perlinNd(at * frequency);
        frequency *= lacunarity;
        weight *= roughness;
    }
    return sum;
}

// The product of the layers.
float sc_multifractalNd(vecN at, float detail, float roughness, float lacunarity)
{
    float frequency = 1.0, weight = 1.0, product = 1.0;
    for (float left = sc_layers(detail); left > 0.0; left -= 1.0) {
        product *= 1.0 + min(left, 1.0) * weight * sc_perlinNd(at * frequency);
        frequency *= lacunarity;
        weight *= roughness;
    }
    return product;
}

// The higher the ground is, the rougher it gets.
float sc_hetero_terrainNd(vecN at, float detail, float roughness, float lacunarity, float lift)
{
    float frequency = 1.0, weight = 1.0, height = lift + sc_perlinNd(at);
    for (float left = sc_layers(detail) - 1.0; left > 0.0; left -= 1.0) {
        frequency *= lacunarity;
        weight *= roughness;
        height *= 1.0 + min(left, 1.0) * weight * (lift + sc_perlinNd(at * frequency));
    }
    return height;
}

// Each layer counts as much as the one before it was high, so valleys stay smooth.
float sc_hybrid_multifractalNd(vecN at, float detail, float roughness, float lacunarity, float lift, float gain)
{
    float frequency = 1.0, weight = 1.0, carried = 1.0, height = 0.0;
    for (float left = sc_layers(detail); left > 0.0; left -= 1.0) {
        float layer = min(carried, 1.0) * weight * (lift + sc_perlinNd(at * frequency)) * float(carried > 0.001);
        height += min(left, 1.0) * layer;
        carried = layer * gain;
        frequency *= lacunarity;
        weight *= roughness;
    }
    return height;
}

// Sharp crests where the noise crosses zero. Only whole steps of detail count.
float sc_ridged_multifractalNd(vecN at, float detail, float roughness, float lacunarity, float lift, float gain)
{
    float frequency = 1.0, weight = 1.0, carried = 1.0, height = 0.0;
    for (float left = sc_layers(detail); left >= 1.0; left -= 1.0) {
        float crest = lift - abs(sc_perlinNd(at * frequency));
        height += crest * crest * carried * weight;
        carried = clamp(crest * crest * carried * gain, 0.0, 1.0);
        frequency *= lacunarity;
        weight *= roughness;
    }
    return height;
}

vec3 sc_point1d(float x, float y, float z, float w) { return vec3(x, 0.0, 0.0); }

vec3 sc_point2d(float x, float y, float z, float w) { return vec3(x, y, 0.0); }

vec3 sc_point3d(float x, float y, float z, float w) { return vec3(x, y, z); }

vec4 sc_point4d(float x, float y, float z, float w) { return vec4(x, y, z, w); }
