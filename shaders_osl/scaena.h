// Scaena's OSL library: noise, cells and ramps that give the same values as Blender's nodes.
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef SCAENA_H
#define SCAENA_H

// Arithmetic

float sc_saturate(float x) { return clamp(x, 0.0, 1.0); }
float sc_fract(float x) { return x - floor(x); }
vector sc_fract(vector x) { return x - floor(x); }
float sc_mod(float x, float period) { return period == 0.0 ? 0.0 : x - floor(x / period) * period; }
float sc_snap(float x, float grid) { return grid == 0.0 ? 0.0 : floor(x / grid) * grid; }
float sc_log(float x, float base) { return x > 0.0 && base > 0.0 ? log(x) / log(base) : 0.0; }
float sc_luminance(vector rgb) { return dot(rgb, vector(0.2126, 0.7152, 0.0722)); }
float sc_average(vector v) { return (v[0] + v[1] + v[2]) / 3.0; }

// The distance from x to the nearest multiple of twice the reach.
float sc_pingpong(float x, float reach)
{
    return reach == 0.0 ? 0.0 : abs(sc_fract((x - reach) / (2.0 * reach)) * 2.0 * reach - reach);
}

// The lesser of two values, with the corner rounded where they are within the radius of each other.
float sc_smooth_min(float a, float b, float radius)
{
    float overlap = radius == 0.0 ? 0.0 : max(radius - abs(a - b), 0.0) / radius;
    return min(a, b) - overlap * overlap * overlap * radius / 6.0;
}

// Ramps

float sc_mix(float a, float b, float share) { return mix(a, b, sc_saturate(share)); }
vector sc_mix(vector a, vector b, float share) { return mix(a, b, sc_saturate(share)); }
vector sc_tint(vector a, vector tint, float share) { return sc_mix(a, a * tint, share); }

float sc_remap(float x, float start, float end, float low, float high)
{
    return start == end ? clamp(0.0, min(low, high), max(low, high)) : sc_mix(low, high, (x - start) / (end - start));
}

float sc_ease(float x, float start, float end, float low, float high)
{
    float t = sc_saturate((x - start) / (end - start));
    return start == end ? 0.0 : mix(low, high, t * t * (3.0 - 2.0 * t));
}

// Lays the next stop of a gradient over those before it.
vector sc_stop(vector before, float x, float start, float end, vector tone)
{
    return sc_mix(before, tone, (x - start) / (end - start));
}

// The same without blending. Blender looks its ramps up in 256 steps.
vector sc_band(vector before, float x, float start, vector tone)
{
    return floor(x * 255.0) / 255.0 >= start ? tone : before;
}

// Noise

// Three independent numbers from 0 to 1 for each key.
vector sc_random(vector key)
{
    point p = point(key);
    return vector(hashnoise(p), hashnoise(p, 1.0), hashnoise(p, 2.0));
}

// Clouds around 0.5. Each step of detail adds a finer layer, and part of a step fades one in.
float sc_noise(vector at, float detail, float roughness, float lacunarity)
{
    float layers = clamp(detail, 0.0, 15.0) + 1.0;
    float frequency = 1.0, weight = 1.0, sum = 0.0, total = 0.0, value = 0.0;
    for (int layer = 0; layer < layers; layer++) {
        sum += weight * (float)noise("snoise", point(at * frequency));
        total += weight;
        value = sc_mix(value, 0.5 + 0.5 * sum / total, layers - layer);
        frequency *= lacunarity;
        weight *= max(roughness, 0.0);
    }
    return value;
}

// Cells

// Where a cell's seed lies within its square or cube, by the PCG hashes of Jarzynski and Olano.
vector sc_seed(vector cell, int dimensions)
{
    int multiplier = 1664525, increment = 1013904223;
    int x = (int)cell[0] * multiplier + increment;
    int y = (int)cell[1] * multiplier + increment;
    int z = dimensions == 3 ? (int)cell[2] * multiplier + increment : 0;
    for (int pass = 0; pass < 2; pass++) {
        x += y * (dimensions == 3 ? z : multiplier);
        y += x * (dimensions == 3 ? z : multiplier);
        z += dimensions == 3 ? x * y : 0;
        if (pass == 0) {
            x ^= x >> 16;
            y ^= y >> 16;
            z ^= z >> 16;
        }
    }
    int bits = 2147483647;
    return vector(x & bits, y & bits, z & bits) / (float)bits;
}

// The distance to the nearest seed, in two or three dimensions, with that cell's random numbers and its seed's place.
void sc_cell(vector at, float disorder, int dimensions, output float reach, output vector dice, output vector middle)
{
    vector here = dimensions == 3 ? at : vector(at[0], at[1], 0.0);
    vector home = floor(here), nearest = home;
    reach = 1e9;
    for (int i = 0; i < (dimensions == 3 ? 27 : 9); i++) {
        vector cell = home + vector(i % 3 - 1, i / 3 % 3 - 1, dimensions == 3 ? i / 9 - 1 : 0);
        vector offset = (cell - home) + sc_seed(cell, dimensions) * sc_saturate(disorder) - (here - home);
        if (length(offset) < reach) {
            reach = length(offset);
            nearest = cell;
            middle = here + offset;
        }
    }
    dice = sc_seed(nearest, 3);
}

// The distance to the nearest border between two cells.
float sc_cell_edge(vector at, float disorder, int dimensions)
{
    float reach, edge = 1e9;
    vector dice, middle, here = dimensions == 3 ? at : vector(at[0], at[1], 0.0);
    sc_cell(here, disorder, dimensions, reach, dice, middle);
    vector home = floor(here), own = middle - here;
    for (int i = 0; i < (dimensions == 3 ? 27 : 9); i++) {
        vector cell = home + vector(i % 3 - 1, i / 3 % 3 - 1, dimensions == 3 ? i / 9 - 1 : 0);
        vector other = (cell - home) + sc_seed(cell, dimensions) * sc_saturate(disorder) - (here - home);
        if (length(other - own) > 0.01)
            edge = min(edge, dot((own + other) / 2.0, normalize(other - own)));
    }
    return edge;
}

// Relief

// The normal of a surface that is raised by a height, from the height's gradient along the surface.
vector sc_bump(vector at, vector base, float height, float strength)
{
    vector across = cross(Dy(at), base), down = cross(base, Dx(at));
    float area = dot(Dx(at), across);
    vector tilted = abs(area) * base - sign(area) * (Dx(height) * across + Dy(height) * down);
    return length(tilted) > 0.0 ? normalize(mix(base, normalize(tilted), strength)) : base;
}

#endif
