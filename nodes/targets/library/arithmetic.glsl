// Arithmetic and geometry. Where a result is not defined, it is zero.
// SPDX-License-Identifier: MIT-0

float sc_saturate(float x) { return clamp(x, 0.0, 1.0); }

vec3 sc_saturate3(vec3 x) { return clamp(x, 0.0, 1.0); }

float sc_divide(float a, float b) { return a * float(b != 0.0) / (b + float(b == 0.0)); }

vec3 sc_divide3(vec3 a, vec3 b) { return vec3(sc_divide(a.x, b.x), sc_divide(a.y, b.y), sc_divide(a.z, b.z)); }

float sc_modulo(float x, float period) { return period == 0.0 ? 0.0 : x - floor(x / period) * period; }

// It has the sign of x.
float sc_remainder(float x, float period) { return period == 0.0 ? 0.0 : x - trunc(x / period) * period; }

float sc_wrap(float x, float high, float low) { return low + sc_modulo(x - low, high - low); }

// The distance from x to the nearest multiple of twice the reach.
float sc_pingpong(float x, float reach) { return abs(sc_modulo(x - reach, 2.0 * reach) - reach); }

float sc_logarithm(float x, float base) { return x > 0.0 && base > 0.0 ? sc_divide(log(x), log(base)) : 0.0; }

// A negative number has only whole powers.
float sc_power(float x, float exponent)
{
    float size = x == 0.0 ? float(exponent == 0.0) : pow(abs(x), exponent);
    return x >= 0.0 ? size : size * float(fract(exponent) == 0.0) * (1.0 - 4.0 * fract(exponent * 0.5));
}

// The lesser of two values, with the corner rounded where they are within the radius of each other.
float sc_smooth_min(float a, float b, float radius)
{
    float overlap = sc_divide(max(radius - abs(a - b), 0.0), radius);
    return min(a, b) - overlap * overlap * overlap * radius / 6.0;
}

float sc_remap(float x, float start, float end, float low, float high)
{
    float straight = start == end ? 0.0 : mix(low, high, (x - start) / (end - start));
    return clamp(straight, min(low, high), max(low, high));
}

float sc_ease(float x, float start, float end, float low, float high)
{
    float t = clamp(sc_divide(x - start, end - start), 0.0, 1.0);
    return start == end ? 0.0 : mix(low, high, t * t * (3.0 - 2.0 * t));
}

// Perlin's quintic, from 0 to 1.
float sc_fade(float t) { return t * t * t * (t * (t * 6.0 - 15.0) + 10.0); }

// Whether x has reached a stop of a ramp. Blender looks its ramps up in 256 steps.
float sc_reached(float x, float stop) { return float(floor(clamp(x, 0.0, 1.0) * 256.0) / 256.0 >= stop); }

float sc_average(vec3 a) { return (a.x + a.y + a.z) / 3.0; }

vec3 sc_unit(vec3 a) { return a * sc_divide(1.0, length(a)); }

// Rodrigues' formula.
vec3 sc_rotate(vec3 a, vec3 axis, float angle)
{
    vec3 about = sc_unit(axis);
    vec3 along = about * dot(about, a);
    return length(axis) == 0.0 ? a : along + (a - along) * cos(angle) + cross(about, a) * sin(angle);
}

// A world vector in terms of an object's axes, by Cramer's rule.
vec3 sc_to_object(vec3 a, vec3 x, vec3 y, vec3 z)
{
    return vec3(dot(a, cross(y, z)), dot(a, cross(z, x)), dot(a, cross(x, y))) * sc_divide(1.0, dot(x, cross(y, z)));
}

vec3 sc_normal_to_object(vec3 a, vec3 x, vec3 y, vec3 z) { return sc_unit(vec3(dot(a, x), dot(a, y), dot(a, z))); }

vec3 sc_normal_to_world(vec3 a, vec3 x, vec3 y, vec3 z)
{
    return sc_unit(cross(y, z) * a.x + cross(z, x) * a.y + cross(x, y) * a.z) * sign(dot(x, cross(y, z)));
}

// Tilts a normal by how much the height rises over two short steps along the surface. This is the surface gradient of
// Mikkelsen's "Bump Mapping Unparametrized Surfaces on the GPU".
vec3 sc_tilt(vec3 base, vec3 step_a, vec3 step_b, float rise_a, float rise_b, float strength)
{
    vec3 dual_a = cross(step_b, base);
    vec3 dual_b = cross(base, step_a);
    vec3 gradient = (dual_a * rise_a + dual_b * rise_b) * sc_divide(1.0, dot(step_a, dual_a));
    return sc_unit(mix(base, sc_unit(base - gradient), strength));
}
