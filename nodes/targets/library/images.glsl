// Images. The sampler repeats and filters linearly, and these functions make every other way out of that.
// SPDX-License-Identifier: MIT-0

// The extension is 0 to repeat, 1 to extend the border, 2 to clip and 3 to mirror.
float sc_extend(float x, float texels, int extension)
{
    return extension == 0 ? x : clamp(extension == 3 ? sc_pingpong(x, 1.0) : x, 0.5 / texels, 1.0 - 0.5 / texels);
}

// A weighted lookup, added to a sum. The footprint is a point that moves smoothly, from which a mipmap is chosen.
void sc_tap(sampler2D image, vec3 size, float x, float y, vec3 footprint, int extension, float weight,
    inout vec3 sum, inout float coverage)
{
    vec3 texel;
    float alpha, share = weight;
    sc_texture(image, size, sc_extend(x, size.x, extension), sc_extend(y, size.y, extension), footprint, texel, alpha);
    if (extension == 2) {
        share *= clamp(min(x, 1.0 - x) * size.x + 0.5, 0.0, 1.0) * clamp(min(y, 1.0 - y) * size.y + 0.5, 0.0, 1.0);
    }
    sum += texel * share;
    coverage += alpha * share;
}

void sc_image(sampler2D image, vec3 size, vec3 at, int extension, out vec3 texel, out float alpha)
{
    texel = vec3(0.0, 0.0, 0.0);
    alpha = 0.0;
    sc_tap(image, size, at.x, at.y, at, extension, 1.0, texel, alpha);
}

void sc_image_nearest(sampler2D image, vec3 size, vec3 at, int extension, out vec3 texel, out float alpha)
{
    vec3 middle = (floor(at * size) + 0.5) / size;
    texel = vec3(0.0, 0.0, 0.0);
    alpha = 0.0;
    sc_tap(image, size, middle.x, middle.y, at, extension, 1.0, texel, alpha);
}

// A cubic B-spline from four linear lookups, as in Sigg and Hadwiger's "Fast Third-Order Texture Filtering".
void sc_image_cubic(sampler2D image, vec3 size, vec3 at, int extension, out vec3 texel, out float alpha)
{
    vec3 corner = floor(at * size - 0.5);
    vec3 t = at * size - 0.5 - corner;
    vec3 s = 1.0 - t;
    vec3 second = 2.0 / 3.0 - t * t * (1.0 - t * 0.5);
    vec3 near = s * s * s / 6.0 + second;
    vec3 far = 1.0 - near;
    vec3 low = (corner - 0.5 + second / near) / size;
    vec3 high = (corner + 1.5 + t * t * t / 6.0 / far) / size;
    texel = vec3(0.0, 0.0, 0.0);
    alpha = 0.0;
    sc_tap(image, size, low.x, low.y, at, extension, near.x * near.y, texel, alpha);
    sc_tap(image, size, high.x, low.y, at, extension, far.x * near.y, texel, alpha);
    sc_tap(image, size, low.x, high.y, at, extension, near.x * far.y, texel, alpha);
    sc_tap(image, size, high.x, high.y, at, extension, far.x * far.y, texel, alpha);
}

// Around and up the upright cylinder in the unit cube.
vec3 sc_on_tube(vec3 at) { return vec3(0.5 - sc_angle(at.x - 0.5, at.y - 0.5) / 6.2831853, at.z, 0.0); }

// Longitude and latitude on the sphere in the unit cube.
vec3 sc_on_sphere(vec3 at)
{
    vec3 around = sc_on_tube(at), outward = sc_unit(at - 0.5);
    return vec3(around.x, 1.0 - acos(clamp(outward.z, -1.0, 1.0)) / 3.14159265, 0.0);
}

// How much a face shows of the images along X, Y and Z. Two of them meet in a seam as wide as the blend.
vec3 sc_box_weights(vec3 facing, float blend)
{
    vec3 share = abs(facing) / (abs(facing.x) + abs(facing.y) + abs(facing.z));
    float limit = 0.5 + 0.5 * blend, least = min(share.x, min(share.y, share.z));
    float most = max(share.x, max(share.y, share.z));
    if (blend <= 0.0) {
        return share.x == most ? vec3(1.0, 0.0, 0.0) : vec3(0.0, float(share.y == most), float(share.y != most));
    }
    if (least >= (1.0 - limit) * (1.0 - least)) {
        return (share * (2.0 - limit) + limit - 1.0) / blend;
    }
    vec3 kept = share.z == least ? vec3(1.0, 1.0, 0.0) : vec3(float(share.x != least), float(share.x == least), 1.0);
    return clamp((share / (1.0 - least) + limit - 1.0) / blend, 0.0, 1.0) * kept;
}
