// Reflections of the scene itself, without which a wet street would mirror only the sky.
import * as THREE from "three";

// Lights the scene by what a point ahead of the camera sees: a sky that walls hide, and the signs on them.
export function captureSurroundings(renderer, scene, camera) {
  const place = camera.getWorldDirection(new THREE.Vector3()).multiplyScalar(camera.near * 10).add(camera.position);
  const cube = new THREE.WebGLCubeRenderTarget(128, { type: THREE.HalfFloatType });
  const probe = new THREE.CubeCamera(camera.near, camera.far, cube);
  const background = scene.background;
  probe.position.copy(place);
  scene.background = scene.environment;
  probe.update(renderer, scene);
  Object.assign(scene, { background, environment: cube.texture });
}

// Level faces near the plane take their reflection from the picture: bent by their normals, and blurred if rough.
const PARS = "uniform sampler2D mirror; uniform mat4 toMirror; uniform vec4 mirrorPlane;\n";
const REFLECT = `#include <lights_fragment_maps>
  float inMirror = smoothstep(0.9, 0.97, dot(nonPerturbedNormal, mirrorPlane.xyz))
    * smoothstep(0.4, 0.2, abs(dot(vec4(geometryPosition, 1.0), mirrorPlane)));
  if (inMirror > 0.0) {
    vec3 bent = geometryPosition + reflect(reflect(-geometryViewDir, geometryNormal), mirrorPlane.xyz) * 2.0;
    vec4 seen = toMirror * vec4(bent, 1.0);
    vec3 mirrored = vec3(0.0);
    float spread = material.roughness * material.roughness, level = log2(1.0 + spread * 0.3 * float(textureSize(mirror, 0).y));
    for (float y = -1.0; y < 1.1; y += 0.5) mirrored += textureLod(mirror, seen.xy / seen.w * 0.5 + 0.5 + vec2(0.0, y * spread), level).rgb / 5.0;
    radiance = mix(radiance, mirrored, inMirror);
    #ifdef USE_CLEARCOAT
      clearcoatRadiance = mix(clearcoatRadiance, mirrored, inMirror);
    #endif
  }`;

export class Mirror {
  constructor(scene, height) {
    const options = { type: THREE.HalfFloatType, generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter };
    this.picture = new THREE.WebGLRenderTarget(1, 1, options);
    this.plane = new THREE.Plane(new THREE.Vector3(0, 1, 0), -height);
    this.uniforms = { mirror: { value: null }, toMirror: { value: new THREE.Matrix4() }, mirrorPlane: { value: new THREE.Vector4() } };
    const patch = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.fragmentShader = PARS + shader.fragmentShader.replace("#include <lights_fragment_maps>", REFLECT);
    };
    scene.traverse(({ material }) => {
      if (material?.isMeshStandardMaterial) Object.assign(material, { onBeforeCompile: patch, needsUpdate: true });
    });
  }

  render(renderer, scene, camera) {
    const { picture, plane, uniforms } = this;
    camera.updateMatrixWorld();
    const below = camera.clone(false);
    const flipped = (vector) => vector.multiply(new THREE.Vector3(1, -1, 1));
    below.position.y = -2 * plane.constant - camera.position.y;
    below.up.copy(flipped(new THREE.Vector3(0, 1, 0).applyQuaternion(camera.quaternion)));
    below.lookAt(flipped(camera.getWorldDirection(new THREE.Vector3())).add(below.position));

    const size = renderer.getDrawingBufferSize(new THREE.Vector2());
    picture.setSize(Math.ceil(size.x / 2), Math.ceil(size.y / 2));
    uniforms.mirror.value = null;
    uniforms.mirrorPlane.value.set(0, 0, 0, 0);
    Object.assign(renderer, { autoClear: true, clippingPlanes: [plane.clone().translate(new THREE.Vector3(0, 0.03, 0))] });
    renderer.setRenderTarget(picture);
    renderer.render(scene, below);
    renderer.clippingPlanes = [];

    // The camera below sees the mirror image with left and right swapped.
    const { normal, constant } = plane.clone().applyMatrix4(camera.matrixWorldInverse);
    uniforms.mirror.value = picture.texture;
    uniforms.mirrorPlane.value.set(...normal, constant);
    uniforms.toMirror.value.makeScale(-1, 1, 1).multiply(camera.projectionMatrix);
  }
}
