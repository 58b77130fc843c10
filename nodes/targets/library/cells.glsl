// Worley's cells with one seed in each square, Quilez's smooth cells and cell borders, and bricks.
// SPDX-License-Identifier: MIT-0

// A step of the linear congruential generator with which the PCG hashes of Jarzynski and Olano begin.
int sc_scramble(float x) { return int(x) * 1664525 + 1013904223; }

float sc_fraction(int bits) { return float(bits & 2147483647) / 2147483647.0; }

// Where a cell's seed lies within it.
vec3 sc_seed1d(vec3 cell) { return vec3(sc_hash1d(cell), 0.0, 0.0); }

// Where a cell's seed lies within it, by the hash pcg2d.
vec3 sc_seed2d(vec3 cell)
{
    int x = sc_scramble(cell.x), y = sc_scramble(cell.y);
    x += y * 1664525; y += x * 1664525;
    x ^= x >> 16; y ^= y >> 16;
    x += y * 1664525; y += x * 1664525;
    return vec3(sc_fraction(x), sc_fraction(y), 0.0);
}

// Where a cell's seed lies within it, by the hash pcg3d.
vec3 sc_seed3d(vec3 cell)
{
    int x = sc_scramble(cell.x), y = sc_scramble(cell.y), z = sc_scramble(cell.z);
    x += y * z; y += z * x; z += x * y;
    x ^= x >> 16; y ^= y >> 16; z ^= z >> 16;
    x += y * z; y += z * x; z += x * y;
    return vec3(sc_fraction(x), sc_fraction(y), sc_fraction(z));
}

// Where a cell's seed lies within it, by the hash pcg4d.
vec4 sc_seed4d(vec4 cell)
{
    int x = sc_scramble(cell.x), y = sc_scramble(cell.y), z = sc_scramble(cell.z), w = sc_scramble(cell.w);
    x += y * w; y += z * x; z += x * y; w += y * z;
    x ^= x >> 16; y ^= y >> 16; z ^= z >> 16; w ^= w >> 16;
    x += y * w; y += z * x; z += x * y; w += y * z;
    return vec4(sc_fraction(x), sc_fraction(y), sc_fraction(z), sc_fraction(w));
}

// A cell's three random numbers.
vec3 sc_dice1d(vec3 cell) { return sc_random1d(cell); }

// A cell's three random numbers.
vec3 sc_dice2d(vec3 cell) { return sc_seed3d(cell); }

// A cell's three random numbers.
vec3 sc_dice3d(vec3 cell) { return sc_seed3d(cell); }

// A cell's three random numbers.
vec3 sc_dice4d(vec4 cell)
{
    vec4 seed = sc_seed4d(cell);
    return vec3(seed.x, seed.y, seed.z);
}

// How many cells a block has that is this many wide.
int sc_blockNd(int side) { return side * (N > 1 ? side : 1) * (N > 2 ? side : 1) * (N > 3 ? side : 1); }

// The step from the middle of such a block to one of its cells.
vecN sc_neighborNd(int index, int side)
{
    int row = index / side, sheet = row / side, middle = side / 2;
    return sc_pointNd(float(index % side - middle), float(row % side - middle), float(sheet % side - middle),
        float(sheet / side - middle));
}

// From a point to the seed of a cell near its own.
vecN sc_toward_seedNd(vecN at, vecN hop, float disorder)
{
    vecN home = floor(at);
    return hop + sc_seedNd(home + hop) * disorder - (at - home);
}

// The step from a point's own cell to the one with the nearest seed.
vecN sc_nearestNd(vecN at, float disorder)
{
    float least = 1e9;
    vecN best = at * 0.0;
    for (int i = 0; i < sc_blockNd(3); i++) {
        vecN hop = sc_neighborNd(i, 3);
        vecN away = sc_toward_seedNd(at, hop, disorder);
        if (dot(away, away) < least) {
            least = dot(away, away);
            best = hop;
        }
    }
    return best;
}

// The distance to the nearest seed, with that cell's random numbers and its seed's place.
void sc_cellNd(vecN at, float disorder, out float reach, out vec3 dice, out vecN middle)
{
    vecN hop = sc_nearestNd(at, disorder);
    vecN away = sc_toward_seedNd(at, hop, disorder);
    reach = length(away);
    dice = sc_diceNd(floor(at) + hop);
    middle = at + away;
}

// The distance to the nearest border between two cells.
float sc_cell_edgeNd(vecN at, float disorder)
{
    float edge = 1e9;
    vecN own = sc_toward_seedNd(at, sc_nearestNd(at, disorder), disorder);
    for (int i = 0; i < sc_blockNd(3); i++) {
        vecN other = sc_toward_seedNd(at, sc_neighborNd(i, 3), disorder);
        float apart = length(other - own);
        if (apart > 0.01) {
            edge = min(edge, dot(own + other, other - own) * 0.5 / apart);
        }
    }
    return edge;
}

// The radius of the largest ball around the nearest seed that stays in its cell.
float sc_cell_radiusNd(vecN at, float disorder)
{
    float least = 1e9;
    vecN hop = sc_nearestNd(at, disorder);
    vecN own = sc_toward_seedNd(at, hop, disorder);
    for (int i = 0; i < sc_blockNd(3); i++) {
        if (i != sc_blockNd(3) / 2) {
            least = min(least, length(sc_toward_seedNd(at, hop + sc_neighborNd(i, 3), disorder) - own));
        }
    }
    return least * 0.5;
}

// The metric is 0 for Euclid's, 1 for Manhattan, 2 for Chebyshev's and 3 for Minkowski's.
float sc_measureNd(vecN away, int metric, float exponent)
{
    float sum = 0.0, most = 0.0;
    for (int axis = 0; axis < N; axis++) {
        vecN along = sc_pointNd(float(axis == 0), float(axis == 1), float(axis == 2), float(axis == 3));
        float part = abs(dot(away, along));
        sum += metric == 3 ? pow(part, exponent) : part;
        most = max(most, part);
    }
    return metric == 0 ? length(away) : (metric == 1 ? sum : (metric == 2 ? most : pow(sum, 1.0 / exponent)));
}

// The nearest seed at rank 0, and the second nearest at rank 1.
void sc_ranked_cellNd(vecN at, float disorder, int rank, int metric, float exponent, out float reach, out vec3 dice,
    out vecN middle)
{
    float first = 1e9, second = 1e9;
    vecN first_hop = at * 0.0, second_hop = at * 0.0;
    for (int i = 0; i < sc_blockNd(3); i++) {
        vecN hop = sc_neighborNd(i, 3);
        float gap = sc_measureNd(sc_toward_seedNd(at, hop, disorder), metric, exponent);
        if (gap < first) {
            second = first; second_hop = first_hop;
            first = gap; first_hop = hop;
        } else if (gap < second) {
            second = gap; second_hop = hop;
        }
    }
    vecN chosen = mix(first_hop, second_hop, float(rank));
    reach = rank == 0 ? first : second;
    dice = sc_diceNd(floor(at) + chosen);
    middle = at + sc_toward_seedNd(at, chosen, disorder);
}

// The seeds around a point, merged by a smooth minimum of their distances.
void sc_smooth_cellNd(vecN at, float disorder, float radius, int metric, float exponent, out float reach,
    out vec3 dice, out vecN middle)
{
    vecN ones = sc_pointNd(1.0, 1.0, 1.0, 1.0), merged = at * 0.0;
    reach = 0.0;
    dice = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < sc_blockNd(5); i++) {
        vecN hop = sc_neighborNd(i, 5);
        vecN away = sc_toward_seedNd(at, hop, disorder);
        float gap = sc_measureNd(away, metric, exponent);
        float share = i == 0 ? 1.0 : sc_ease(reach - gap, -radius, radius, 0.0, 1.0);
        float dip = radius * share * (1.0 - share), lesser_dip = dip / (1.0 + 3.0 * radius);
        reach = mix(reach, gap, share) - dip;
        dice = mix(dice, sc_diceNd(floor(at) + hop), share) - lesser_dip;
        merged = mix(merged, away, share) - ones * lesser_dip;
    }
    middle = at + merged;
}

// Layers of ever smaller cells. The feature is 0 for the nearest seed, 1 for the second nearest, and 2 for smooth.
void sc_layered_cellsNd(vecN at, float disorder, int feature, int metric, float exponent, float smoothness,
    float detail, float roughness, float lacunarity, int to_one, out float reach, out vec3 dice, out vecN middle)
{
    float frequency = 1.0, weight = 1.0, total = 0.0, radius = clamp(smoothness * 0.5, 0.0, 0.5);
    reach = 0.0;
    dice = vec3(0.0, 0.0, 0.0);
    middle = at * 0.0;
    for (float left = sc_layers(detail); left > 0.0; left -= 1.0) {
        float layer_reach, share = weight * min(left, 1.0);
        vec3 layer_dice;
        vecN layer_middle, here = at * frequency;
        if (feature == 2 && radius > 0.0) {
            sc_smooth_cellNd(here, disorder, radius, metric, exponent, layer_reach, layer_dice, layer_middle);
        } else {
            sc_ranked_cellNd(here, disorder, feature % 2, metric, exponent, layer_reach, layer_dice, layer_middle);
        }
        reach += layer_reach * share;
        dice += layer_dice * share;
        middle = mix(middle, layer_middle * sc_divide(1.0, frequency), share);
        total += share;
        frequency *= lacunarity;
        weight *= roughness;
    }
    if (to_one == 1) {
        float furthest = sc_measureNd(sc_pointNd(1.0, 1.0, 1.0, 1.0) * (0.5 + 0.5 * disorder), metric, exponent);
        reach /= total * furthest * (feature == 1 ? 2.0 : 1.0);
        dice /= total;
    }
}

// The distance to the nearest border among layers of ever smaller cells.
float sc_layered_edgesNd(vecN at, float disorder, float detail, float roughness, float lacunarity, int to_one)
{
    float frequency = 1.0, weight = 1.0, edge = 8.0, furthest = 0.5 + 0.5 * disorder, full = furthest;
    for (float left = sc_layers(detail); left > 0.0; left -= 1.0) {
        float share = weight * min(left, 1.0);
        edge = mix(edge, min(edge, sc_divide(sc_cell_edgeNd(at * frequency, disorder), frequency)), share);
        full = mix(full, sc_divide(furthest, frequency), share);
        frequency *= lacunarity;
        weight *= roughness;
    }
    return to_one == 1 ? edge / full : edge;
}

// A brick's number from 0 to 1, by the integer noise of Hugo Elias.
float sc_brick_tint(float row, float column)
{
    int key = ((int(row) << 16) + (int(column) & 65535) + 1013) & 2147483647;
    key ^= key >> 13;
    return sc_fraction(key * (key * key * 60493 + 19990303) + 1376312589);
}

// Rows of bricks. Every so many rows, one is shifted, and one has bricks of another length.
void sc_brick(vec3 at, float width, float height, float joint, float softness, float shift, float shift_every,
    float squash, float squash_every, out float tint, out float mortar)
{
    float row = floor(sc_divide(at.y, height));
    float wide = width * (fract((row + 0.5) / squash_every) * squash_every < 1.0 ? squash : 1.0);
    float along = at.x + (fract((row + 0.5) / shift_every) * shift_every < 1.0 ? wide * shift : 0.0);
    float column = floor(sc_divide(along, wide));
    float x = along - column * wide, y = at.y - row * height;
    float inset = min(min(x, wide - x), min(y, height - y));
    tint = sc_brick_tint(row, column);
    mortar = inset >= joint ? 0.0 : (softness == 0.0 ? 1.0 : sc_ease(1.0 - inset / joint, 0.0, softness, 0.0, 1.0));
}
