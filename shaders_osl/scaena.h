// Scaena's OSL library: noise, cells and ramps that give the same values as Blender's nodes.
// SPDX-License-Identifier: MIT-0

#ifndef SCAENA_H
#define SCAENA_H

float sc_divide(float a, float b) { return a * float(b != 0.0) / (b + float(b == 0.0)); }

float sc_angle(float y, float x) { return atan2(y, x); }

float sc_fract(float x) { return x - floor(x); }
vector sc_fract(vector x) { return x - floor(x); }

// The noise repeats after 100,000 cells.
float sc_perlin3d(vector at) { return noise("snoise", point(fmod(at, 100000.0))); }

// A point in four dimensions.
struct sc_vec4 { float x; float y; float z; float w; };
sc_vec4 __operator__add__(sc_vec4 a, sc_vec4 b) { return sc_vec4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w); }
sc_vec4 __operator__sub__(sc_vec4 a, sc_vec4 b) { return sc_vec4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w); }
sc_vec4 __operator__mul__(sc_vec4 a, float b) { return sc_vec4(a.x * b, a.y * b, a.z * b, a.w * b); }
sc_vec4 floor(sc_vec4 a) { return sc_vec4(floor(a.x), floor(a.y), floor(a.z), floor(a.w)); }
sc_vec4 mix(sc_vec4 a, sc_vec4 b, float share) { return a * (1.0 - share) + b * share; }
float dot(sc_vec4 a, sc_vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
float length(sc_vec4 a) { return sqrt(dot(a, a)); }

float sc_hash4d(sc_vec4 key) { return hashnoise(point(key.x, key.y, key.z), key.w); }

float sc_hash3d(vector key) { return hashnoise(point(key)); }

// Three independent numbers from 0 to 1 for each key.
vector sc_random3d(vector key)
{
    float second = sc_hash4d(sc_vec4(key.x, key.y, key.z, 1.0));
    return vector(sc_hash3d(key), second, sc_hash4d(sc_vec4(key.x, key.y, key.z, 2.0)));
}

float sc_saturate(float x) { return clamp(x, 0.0, 1.0); }

float sc_ease(float x, float start, float end, float low, float high)
{
    float t = clamp(sc_divide(x - start, end - start), 0.0, 1.0);
    return start == end ? 0.0 : mix(low, high, t * t * (3.0 - 2.0 * t));
}

float sc_remap(float x, float start, float end, float low, float high)
{
    float straight = start == end ? 0.0 : mix(low, high, (x - start) / (end - start));
    return clamp(straight, min(low, high), max(low, high));
}

// A negative number has only whole powers.
float sc_power(float x, float exponent)
{
    float size = x == 0.0 ? float(exponent == 0.0) : pow(abs(x), exponent);
    return x >= 0.0 ? size : size * float(sc_fract(exponent) == 0.0) * (1.0 - 4.0 * sc_fract(exponent * 0.5));
}

vector sc_unit(vector a) { return a * sc_divide(1.0, length(a)); }

float sc_modulo(float x, float period) { return period == 0.0 ? 0.0 : x - floor(x / period) * period; }

// The distance from x to the nearest multiple of twice the reach.
float sc_pingpong(float x, float reach) { return abs(sc_modulo(x - reach, 2.0 * reach) - reach); }

// The lesser of two values, with the corner rounded where they are within the radius of each other.
float sc_smooth_min(float a, float b, float radius)
{
    float overlap = sc_divide(max(radius - abs(a - b), 0.0), radius);
    return min(a, b) - overlap * overlap * overlap * radius / 6.0;
}

// How many cells a block has that is this many wide.
int sc_block3d(int side) { return side * (3 > 1 ? side : 1) * (3 > 2 ? side : 1) * (3 > 3 ? side : 1); }

vector sc_point3d(float x, float y, float z, float w) { return vector(x, y, z); }

// The step from the middle of such a block to one of its cells.
vector sc_neighbor3d(int index, int side)
{
    int row = index / side, sheet = row / side, middle = side / 2;
    return sc_point3d(float(index % side - middle), float(row % side - middle), float(sheet % side - middle),
        float(sheet / side - middle));
}

// A step of the linear congruential generator with which the PCG hashes of Jarzynski and Olano begin.
int sc_scramble(float x) { return int(x) * 1664525 + 1013904223; }

float sc_fraction(int bits) { return float(bits & 2147483647) / 2147483647.0; }

// Where a cell's seed lies within it, by the hash pcg3d.
vector sc_seed3d(vector cell)
{
    int x = sc_scramble(cell.x), y = sc_scramble(cell.y), z = sc_scramble(cell.z);
    x += y * z; y += z * x; z += x * y;
    x ^= x >> 16; y ^= y >> 16; z ^= z >> 16;
    x += y * z; y += z * x; z += x * y;
    return vector(sc_fraction(x), sc_fraction(y), sc_fraction(z));
}

// From a point to the seed of a cell near its own.
vector sc_toward_seed3d(vector at, vector hop, float disorder)
{
    vector home = floor(at);
    return hop + sc_seed3d(home + hop) * disorder - (at - home);
}

// The step from a point's own cell to the one with the nearest seed.
vector sc_nearest3d(vector at, float disorder)
{
    float least = 1e9;
    vector best = at * 0.0;
    for (int i = 0; i < sc_block3d(3); i++) {
        vector hop = sc_neighbor3d(i, 3);
        vector away = sc_toward_seed3d(at, hop, disorder);
        if (dot(away, away) < least) {
            least = dot(away, away);
            best = hop;
        }
    }
    return best;
}

// A cell's three random numbers.
vector sc_dice3d(vector cell) { return sc_seed3d(cell); }

// The distance to the nearest seed, with that cell's random numbers and its seed's place.
void sc_cell3d(vector at, float disorder, output float reach, output vector dice, output vector middle)
{
    vector hop = sc_nearest3d(at, disorder);
    vector away = sc_toward_seed3d(at, hop, disorder);
    reach = length(away);
    dice = sc_dice3d(floor(at) + hop);
    middle = at + away;
}

// Where a cell's seed lies within it, by the hash pcg2d.
vector sc_seed2d(vector cell)
{
    int x = sc_scramble(cell.x), y = sc_scramble(cell.y);
    x += y * 1664525; y += x * 1664525;
    x ^= x >> 16; y ^= y >> 16;
    x += y * 1664525; y += x * 1664525;
    return vector(sc_fraction(x), sc_fraction(y), 0.0);
}

// From a point to the seed of a cell near its own.
vector sc_toward_seed2d(vector at, vector hop, float disorder)
{
    vector home = floor(at);
    return hop + sc_seed2d(home + hop) * disorder - (at - home);
}

// How many cells a block has that is this many wide.
int sc_block2d(int side) { return side * (2 > 1 ? side : 1) * (2 > 2 ? side : 1) * (2 > 3 ? side : 1); }

vector sc_point2d(float x, float y, float z, float w) { return vector(x, y, 0.0); }

// The step from the middle of such a block to one of its cells.
vector sc_neighbor2d(int index, int side)
{
    int row = index / side, sheet = row / side, middle = side / 2;
    return sc_point2d(float(index % side - middle), float(row % side - middle), float(sheet % side - middle),
        float(sheet / side - middle));
}

// The step from a point's own cell to the one with the nearest seed.
vector sc_nearest2d(vector at, float disorder)
{
    float least = 1e9;
    vector best = at * 0.0;
    for (int i = 0; i < sc_block2d(3); i++) {
        vector hop = sc_neighbor2d(i, 3);
        vector away = sc_toward_seed2d(at, hop, disorder);
        if (dot(away, away) < least) {
            least = dot(away, away);
            best = hop;
        }
    }
    return best;
}

// The distance to the nearest border between two cells.
float sc_cell_edge2d(vector at, float disorder)
{
    float edge = 1e9;
    vector own = sc_toward_seed2d(at, sc_nearest2d(at, disorder), disorder);
    for (int i = 0; i < sc_block2d(3); i++) {
        vector other = sc_toward_seed2d(at, sc_neighbor2d(i, 3), disorder);
        float apart = length(other - own);
        if (apart > 0.01) {
            edge = min(edge, dot(own + other, other - own) * 0.5 / apart);
        }
    }
    return edge;
}

// A cell's three random numbers.
vector sc_dice2d(vector cell) { return sc_seed3d(cell); }

// The distance to the nearest seed, with that cell's random numbers and its seed's place.
void sc_cell2d(vector at, float disorder, output float reach, output vector dice, output vector middle)
{
    vector hop = sc_nearest2d(at, disorder);
    vector away = sc_toward_seed2d(at, hop, disorder);
    reach = length(away);
    dice = sc_dice2d(floor(at) + hop);
    middle = at + away;
}

float sc_logarithm(float x, float base) { return x > 0.0 && base > 0.0 ? sc_divide(log(x), log(base)) : 0.0; }

float sc_wrap(float x, float high, float low) { return low + sc_modulo(x - low, high - low); }

// Whether x has reached a stop of a ramp. Blender looks its ramps up in 256 steps.
float sc_reached(float x, float stop) { return float(floor(clamp(x, 0.0, 1.0) * 256.0) / 256.0 >= stop); }

// The noise repeats after 100,000 cells.
float sc_perlin1d(vector at) { return noise("snoise", fmod(at.x, 100000.0)); }

float sc_hash1d(vector key) { return hashnoise(key.x); }

// Tilts a normal by how much the height rises over two short steps along the surface. This is the surface gradient of
// Mikkelsen's "Bump Mapping Unparametrized Surfaces on the GPU".
vector sc_tilt(vector base, vector step_a, vector step_b, float rise_a, float rise_b, float strength)
{
    vector dual_a = cross(step_b, base);
    vector dual_b = cross(base, step_a);
    vector gradient = (dual_a * rise_a + dual_b * rise_b) * sc_divide(1.0, dot(step_a, dual_a));
    return sc_unit(mix(base, sc_unit(base - gradient), strength));
}

// The normal of a surface that is raised by a height.
vector sc_bump(vector at, vector base, float height, float scale, float strength)
{
    return sc_tilt(base, Dx(at), Dy(at), Dx(height) * scale, Dy(height) * scale, strength);
}

float sc_luminance(vector rgb) { return dot(rgb, vector(0.2126, 0.7152, 0.0722)); }

#endif
