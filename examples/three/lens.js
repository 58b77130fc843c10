// Scaena's lens, in its order: bloom, aberration, vignette, the view transform, and the grade.
import * as THREE from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

const STREAKS = 6;
const HALOS = 3;
const PLAIN = { bloom: 0, bloom_threshold: 1, bloom_knee: 0.5, bloom_size: 0.1, bloom_ratio: 1, bloom_tint: [1, 1, 1],
  aberration: 0, vignette: 0, vignette_falloff: 3 };

const target = (options) => new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthBuffer: false, ...options });

function pass(fragment, values, options = {}) {
  return new FullScreenQuad(new THREE.ShaderMaterial({
    uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    vertexShader: "varying vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }",
    fragmentShader: `varying vec2 at; uniform sampler2D image; ${fragment}`,
    ...options,
  }));
}

const HIGHLIGHTS = `uniform float threshold, knee;
  void main() {
    vec3 light = clamp(texture(image, at).rgb, 0.0, 6e4);
    float level = dot(light, vec3(0.2126, 0.7152, 0.0722)), excess = max(level - threshold, 0.0);
    gl_FragColor = vec4(light * excess * excess / max(level * (excess + threshold * knee), 1e-9), 1.0);
  }`;
const BLUR = `uniform vec2 deviation;
  void main() {
    vec4 sum = vec4(0.0);
    for (float x = -2.5; x < 2.6; x += 0.3125) {
      vec2 place = at + deviation * x;
      sum += vec4(texture(image, place).rgb * float(place == clamp(place, 0.0, 1.0)), 1.0) * exp(-0.5 * x * x);
    }
    gl_FragColor = sum / sum.a;
  }`;
const ADD = "uniform vec3 tint; void main() { gl_FragColor = vec4(texture(image, at).rgb * tint, 1.0); }";
const DEVELOP = `precision highp sampler3D;
  uniform sampler2D flare; uniform sampler3D view, grade; uniform vec2 corner, stops;
  uniform float aberration, vignette, falloff, gain;
  vec3 seen(float scale) { vec2 p = 0.5 + (at - 0.5) / scale; return texture(image, p).rgb + texture(flare, p).rgb; }
  vec3 lookUp(sampler3D table, vec3 value) {
    float size = float(textureSize(table, 0).x);
    return texture(table, (clamp(value, 0.0, 1.0) * (size - 1.0) + 0.5) / size).rgb;
  }
  void main() {
    vec3 color = vec3(seen(1.0 + aberration * 0.005).r, seen(1.0).g, seen(1.0 - aberration * 0.005).b);
    float shade = pow(length((at * 2.0 - 1.0) * corner), falloff) * (pow(4.0, vignette) - 1.0) + 1.0;
    color = max(color * gain / (shade * shade), 1e-9);
    #ifdef VIEW
      color = lookUp(view, (log2(color) - stops.x) / (stops.y - stops.x));
    #else
      color = sRGBTransferOETF(vec4(color, 1.0)).rgb;
    #endif
    #ifdef GRADE
      color = lookUp(grade, color);
    #endif
    gl_FragColor = vec4(color, 1.0);
  }`;

// The flare is a sum of blurs: streaks that double in length, and round halos. Deviations are in pixels.
function blurs({ bloom, bloom_size, bloom_ratio: ratio, bloom_tint: tint }, longerSide) {
  const meanSquare = (shrink, count) => (1 - shrink ** (2 * count)) / (1 - shrink ** 2) / count;
  const length = longerSide * bloom_size;
  const streaky = THREE.MathUtils.smoothstep(ratio, 1.5, 8);
  const [halo, haloVariance, thinning] = [streaky * 0.35, streaky * 0.93, 0.5 ** Math.max(1 / ratio, 0.1)];
  const variance = ((1 - halo) * length ** 2 * meanSquare(0.5, STREAKS)) / (ratio ** 2 - haloVariance);
  const height = Math.sqrt((variance * (1 - haloVariance)) / ((1 - halo) * meanSquare(thinning, STREAKS)));
  const radius = Math.sqrt((variance * 0.93) / 0.35 / meanSquare(0.5, HALOS));
  const series = (count, make) => Array.from({ length: count }, (_, index) => make(count - 1 - index));
  return [
    series(STREAKS, (k) => [length / 2 ** k, height * thinning ** k, tint.map((c) => (c * (1 - halo) * bloom) / STREAKS)]),
    series(halo ? HALOS : 0, (k) => [radius / 2 ** k, radius / 2 ** k, tint.map((c) => (c ** 0.4 * halo * bloom) / HALOS)]),
  ];
}

export class Lens {
  constructor(renderer, settings, { view, grade }) {
    const lens = (this.lens = { ...PLAIN, ...settings.lens });
    const gain = 2 ** (settings.exposure ?? 0);
    Object.assign(this, { renderer, levels: [], picture: target({ depthBuffer: true, samples: 4 }) });
    Object.assign(this, { bright: target(), flare: target() });
    this.highlights = pass(HIGHLIGHTS, { image: null, threshold: lens.bloom_threshold / gain, knee: lens.bloom_knee });
    this.blur = pass(BLUR, { image: null, deviation: null });
    this.add = pass(ADD, { image: null, tint: null }, { blending: THREE.AdditiveBlending, transparent: true });
    const { aberration, vignette, vignette_falloff: falloff } = lens;
    this.develop = pass(
      DEVELOP,
      { image: null, flare: this.flare.texture, view, grade, corner: null, stops: settings.view_stops ?? [0, 1], aberration, vignette, falloff, gain },
      { defines: { VIEW: Boolean(view), GRADE: Boolean(grade) } },
    );
  }

  resize() {
    const { x: width, y: height } = (this.size = this.renderer.getDrawingBufferSize(new THREE.Vector2()));
    this.picture.setSize(width, height);
    for (const half of [this.bright, this.flare]) half.setSize(Math.ceil(width / 2), Math.ceil(height / 2));
    for (const { across, done } of this.levels) for (const each of [across, done]) each.dispose();
    this.levels = [];
    for (const series of this.lens.bloom ? blurs(this.lens, Math.max(width, height)) : []) {
      let before = { x: 0, y: 0, done: this.bright };
      for (const [x, y, tint] of series) {
        // Each level blurs the last one further, on the coarsest grid that can hold it.
        const more = (now, then) => Math.sqrt(now ** 2 - then ** 2);
        const level = { x, y, tint, source: before.done, across: target(), done: target() };
        level.steps = [[more(x, before.x) / width, 0], [0, more(y, before.y) / height]];
        const [columns, rows] = [Math.ceil(width / Math.max(x / 3, 2)), Math.ceil(height / Math.max(y / 3, 2))];
        level.across.setSize(columns, before.done.height);
        level.done.setSize(columns, rows);
        this.levels.push((before = level));
      }
    }
  }

  run(quad, source, destination, values = {}) {
    for (const [name, value] of Object.entries({ image: source.texture, ...values })) quad.material.uniforms[name].value = value;
    this.renderer.setRenderTarget(destination);
    quad.render(this.renderer);
  }

  render(scene, camera) {
    const { renderer } = this;
    renderer.autoClear = true;
    renderer.setRenderTarget(this.picture);
    renderer.render(scene, camera);
    this.run(this.highlights, this.picture, this.bright, {});
    for (const { source, across, done, steps } of this.levels) {
      this.run(this.blur, source, across, { deviation: steps[0] });
      this.run(this.blur, across, done, { deviation: steps[1] });
    }
    for (const { done, tint } of this.levels) {
      this.run(this.add, done, this.flare, { tint });
      renderer.autoClear = false;
    }
    this.run(this.develop, this.picture, null, { corner: this.size.clone().normalize() });
  }
}
