// Colour models and blend modes.
// SPDX-License-Identifier: MIT-0

float sc_luminance(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }

float sc_decoded(float x) { return x < 0.04045 ? max(x, 0.0) / 12.92 : pow(abs(x + 0.055) / 1.055, 2.4); }

vec3 sc_from_srgb(vec3 rgb) { return vec3(sc_decoded(rgb.x), sc_decoded(rgb.y), sc_decoded(rgb.z)); }

float sc_gamma(float x, float exponent) { return x > 0.0 ? pow(abs(x), exponent) : (exponent == 0.0 ? 1.0 : x); }

// The hue, and the largest and the smallest of red, green and blue: Smith's hexcone.
vec3 sc_hexcone(vec3 rgb)
{
    float most = max(rgb.x, max(rgb.y, rgb.z));
    float least = min(rgb.x, min(rgb.y, rgb.z));
    vec3 sixths = vec3(rgb.y - rgb.z, rgb.z - rgb.x, rgb.x - rgb.y) * sc_divide(1.0, most - least);
    float hue = rgb.x == most ? sixths.x : (rgb.y == most ? sixths.y + 2.0 : sixths.z + 4.0);
    return vec3(fract(hue / 6.0), most, least);
}

// The most vivid colour of a hue.
vec3 sc_pure(float hue)
{
    return clamp(abs(fract(vec3(hue, hue + 2.0 / 3.0, hue + 1.0 / 3.0)) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
}

vec3 sc_to_hsv(vec3 rgb)
{
    vec3 cone = sc_hexcone(rgb);
    return vec3(cone.x, sc_divide(cone.y - cone.z, cone.y), cone.y);
}

vec3 sc_from_hsv(vec3 hsv) { return ((sc_pure(hsv.x) - 1.0) * hsv.y + 1.0) * hsv.z; }

vec3 sc_to_hsl(vec3 rgb)
{
    vec3 cone = sc_hexcone(rgb);
    float sum = cone.y + cone.z;
    return vec3(cone.x, sc_divide(cone.y - cone.z, 1.0 - abs(sum - 1.0)), min(sum * 0.5, 1.0));
}

vec3 sc_from_hsl(vec3 hsl) { return (sc_pure(hsl.x) - 0.5) * (hsl.y * (1.0 - abs(hsl.z * 2.0 - 1.0))) + hsl.z; }

float sc_overlay(float a, float b) { return a < 0.5 ? 2.0 * a * b : 1.0 - 2.0 * (1.0 - a) * (1.0 - b); }

float sc_burn(float a, float b) { return b > 0.0 ? clamp(1.0 - (1.0 - a) / b, 0.0, 1.0) : 0.0; }

float sc_dodge(float a, float b) { return b < 1.0 ? min(a / (1.0 - b), 1.0) : float(a != 0.0); }
