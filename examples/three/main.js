// Shows the export that the address names, as in index.html?model=/urbs.glb. With &still it draws one frame.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Lens } from "./lens.js";
import { Mirror, captureSurroundings } from "./reflections.js";
import { loadShot } from "./shot.js";

const query = new URLSearchParams(location.search);
const status = document.getElementById("status");

async function show() {
  const { scene, camera, target, animations, settings, tables } = await loadShot(query.get("model") ?? "/urbs.glb");
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: query.has("still") });
  renderer.shadowMap.enabled = true;
  renderer.setPixelRatio(devicePixelRatio);
  document.body.append(renderer.domElement);
  const lens = new Lens(renderer, settings, tables);
  if (camera.isPerspectiveCamera) captureSurroundings(renderer, scene, camera);
  const mirror = camera.isPerspectiveCamera && Number.isFinite(settings.mirror) && new Mirror(scene, settings.mirror);
  function draw() {
    if (mirror) mirror.render(renderer, scene, camera);
    lens.render(scene, camera);
  }

  // The picture keeps the width that it has in Blender, whatever the window's shape.
  const halfWidth = Math.tan(THREE.MathUtils.degToRad(camera.fov / 2)) * camera.aspect;
  function resize() {
    const aspect = innerWidth / innerHeight;
    if (camera.isOrthographicCamera) Object.assign(camera, { top: camera.right / aspect, bottom: camera.left / aspect });
    else Object.assign(camera, { aspect, fov: THREE.MathUtils.radToDeg(2 * Math.atan(halfWidth / aspect)) });
    camera.updateProjectionMatrix();
    renderer.setSize(innerWidth, innerHeight);
    lens.resize();
    draw();
  }
  addEventListener("resize", resize);
  resize();
  if (query.has("still")) return;

  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.copy(target);
  const mixer = new THREE.AnimationMixer(scene);
  for (const clip of animations) mixer.clipAction(clip).play();
  renderer.setAnimationLoop((milliseconds) => {
    mixer.setTime(milliseconds / 1000);
    controls.update();
    draw();
  });
}

try {
  await show();
  status.remove();
} catch (error) {
  status.textContent = `Cannot show the model: ${error.message}`;
  console.error(error);
}
