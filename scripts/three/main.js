// A pack, a box that floats on it, and a camera that orbits. "?time=2.5" holds the sea still.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Pack } from "./pack.js";
import { makeSky, makeWater, SUN } from "./water.js";

const pack = await Pack.load("pack/").catch((error) => {
  document.body.textContent = error.message;
  throw error;
});
const size = Math.max(pack.index.sea_state.significant_height, 0.02);
const held = new URLSearchParams(location.search).get("time");

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40, 1, size / 4, size * 1e5);
camera.position.set(14 * size, 4 * size, 8 * size);
const controls = new OrbitControls(camera, renderer.domElement);
Object.assign(controls, { autoRotate: held === null, autoRotateSpeed: 0.4, maxPolarAngle: 1.48 });
controls.target.y = size;

const water = makeWater(pack);
const box = new THREE.Mesh(
  new THREE.BoxGeometry(1.4 * size, 0.9 * size, 1.4 * size),
  new THREE.MeshStandardMaterial({ color: 0xe0681c }),
);
const sun = new THREE.DirectionalLight(0xfff2dd, 2.5);
sun.position.copy(SUN);
const scene = new THREE.Scene().add(makeSky(), water, box, sun, new THREE.HemisphereLight(0xbbd5ff, 0x16303c, 1.6));

/** @param {number} time In seconds. */
function float(time) {
  const reach = 0.7 * size;
  const [east, west, south, north] = [[reach, 0], [-reach, 0], [0, reach], [0, -reach]].map(([x, z]) =>
    pack.heightAt(x, z, time),
  );
  box.position.y = (east + west + south + north) / 4 + 0.1 * size;
  const up = new THREE.Vector3(west - east, 2 * reach, north - south).normalize();
  box.quaternion.setFromUnitVectors(THREE.Object3D.DEFAULT_UP, up);
}

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

renderer.setAnimationLoop((milliseconds) => {
  const time = held === null ? milliseconds / 1000 : Number(held);
  pack.setTime(time);
  float(time);
  controls.update();
  renderer.render(scene, camera);
});
