// Loads a GLB from Scaena, with the sky, the fog and the tables that lie beside it.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { LUTCubeLoader } from "three/addons/loaders/LUTCubeLoader.js";

const FORMAT = 1;
const LAMP_SHADOWS = 6;

// three.js has the same curve as Scaena's fog, but measures depth and not distance, and knows no start.
function addFog(scene, { density, color, brightness, start }) {
  scene.fog = new THREE.FogExp2(new THREE.Color(...color).multiplyScalar(brightness), density);
  Object.assign(THREE.ShaderChunk, {
    fog_pars_vertex: "varying vec3 vFogPoint;",
    fog_vertex: "vFogPoint = mvPosition.xyz;",
    fog_pars_fragment: "varying vec3 vFogPoint; uniform vec3 fogColor; uniform float fogDensity;",
    fog_fragment: `
      float fogReach = fogDensity * max((isOrthographic ? -vFogPoint.z : length(vFogPoint)) - ${start.toFixed(4)}, 0.0);
      #ifdef ADDED_LIGHT
        gl_FragColor.rgb *= exp(-fogReach * fogReach);
      #else
        gl_FragColor.rgb = mix(fogColor, gl_FragColor.rgb, exp(-fogReach * fogReach));
      #endif`,
  });
}

function prepareMaterials(scene) {
  const materials = new Set();
  scene.traverse((object) => {
    if (!object.isMesh) return;
    object.castShadow = !object.material.transparent && object.userData.scaena?.shadow !== false;
    object.receiveShadow = true;
    materials.add(object.material);
  });
  for (const material of materials) {
    for (const map of [material.map, material.normalMap, material.roughnessMap]) if (map) map.anisotropy = 8;
    if (material.userData.scaena?.additive) {
      Object.assign(material, { blending: THREE.AdditiveBlending, defines: { ADDED_LIGHT: "" } });
      material.color.multiplyScalar(material.userData.scaena.gain);
    }
  }
}

// The sphere around what stands up. A sea or a floor may be far larger.
function subject(scene) {
  const standing = new THREE.Box3();
  scene.traverse((object) => {
    if (!object.isMesh || !object.castShadow) return;
    const box = new THREE.Box3().setFromObject(object);
    const size = box.getSize(new THREE.Vector3());
    if (size.y > 0.02 * size.length()) standing.union(box);
  });
  return (standing.isEmpty() ? standing.setFromObject(scene) : standing).getBoundingSphere(new THREE.Sphere());
}

function castSunShadows(scene, { center, radius }) {
  for (const sun of scene.getObjectsByProperty("isDirectionalLight", true)) {
    scene.attach(sun);
    sun.position.copy(center).addScaledVector(sun.getWorldDirection(new THREE.Vector3()), radius * 2);
    sun.castShadow = true;
    sun.shadow.mapSize.set(4096, 4096);
    sun.shadow.normalBias = radius / 800;
    Object.assign(sun.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, far: radius * 8 });
  }
}

// Each shadow takes one of a shader's sixteen textures, so only the lamps that light the foreground most get one.
function castLampShadows(scene, camera) {
  const worth = (lamp) => lamp.intensity / lamp.getWorldPosition(new THREE.Vector3()).distanceToSquared(camera.position);
  const lamps = scene.getObjectsByProperty("isLight", true).filter((light) => light.isSpotLight || light.isPointLight);
  for (const lamp of lamps.sort((a, b) => worth(b) - worth(a)).slice(0, LAMP_SHADOWS)) {
    lamp.castShadow = true;
    Object.assign(lamp.shadow, { normalBias: 0.03, radius: 2, autoUpdate: false, needsUpdate: true });
    lamp.shadow.camera.near = 0.2;
  }
}

function findCamera(gltf, name, { center, radius }) {
  const own = gltf.cameras.find((camera) => camera.userData.name === name) ?? gltf.cameras[0];
  if (own) return gltf.scene.attach(own) && own;
  const camera = new THREE.PerspectiveCamera(35, 16 / 9, radius / 50, radius * 100);
  camera.position.set(-2, 1.6, 2).multiplyScalar(radius).add(center);
  camera.lookAt(center);
  return camera;
}

export async function loadShot(address) {
  const url = new URL(address, location.href);
  const beside = (name) => new URL(encodeURIComponent(name), url).href;
  const gltf = await new GLTFLoader().loadAsync(url.href);
  const name = gltf.scene.userData.scaena?.settings;
  const response = name && (await fetch(beside(name)));
  if (response && !response.ok) throw new Error(`${name} is missing`);
  const settings = response ? await response.json() : { format: FORMAT, files: {} };
  if (settings.format !== FORMAT) throw new Error(`${name} has format ${settings.format}, and not ${FORMAT}`);

  const load = (key, loader) => settings.files[key] && loader.loadAsync(beside(settings.files[key]));
  const table = async (key) => (await load(key, new LUTCubeLoader()))?.texture3D;
  const [sky, background, view, grade] = await Promise.all([
    load("sky", new HDRLoader()),
    load("background", new HDRLoader()),
    table("view"),
    table("grade"),
  ]);

  const scene = new THREE.Scene().add(gltf.scene);
  for (const map of [sky, background]) if (map) map.mapping = THREE.EquirectangularReflectionMapping;
  Object.assign(scene, { environment: sky ?? null, background: background ?? null });
  if (settings.fog) addFog(scene, settings.fog);
  prepareMaterials(scene);
  const sphere = subject(scene);
  castSunShadows(scene, sphere);
  if (!sky && !scene.getObjectByProperty("isLight", true)) scene.add(new THREE.HemisphereLight(0xffffff, 0x444444, 3));

  const camera = findCamera(gltf, settings.camera, sphere);
  if (camera.isPerspectiveCamera) castLampShadows(scene, camera);
  const ahead = camera.getWorldDirection(new THREE.Vector3());
  const distance = Math.max(ahead.dot(sphere.center.clone().sub(camera.position)), sphere.radius / 4);
  const target = camera.position.clone().addScaledVector(ahead, distance);
  return { scene, camera, target, animations: gltf.animations, settings, tables: { view, grade } };
}
