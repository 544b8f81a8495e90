// Runs in the browser: draws material.mtlx with three.js, and posts the pixels of two views.
import * as THREE from "three/webgpu";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { MaterialXLoader } from "three/addons/loaders/MaterialXLoader.js";

async function drawViews() {
  const { side, reach } = await (await fetch("view.json")).json();
  const renderer = new THREE.WebGPURenderer({ forceWebGL: true });
  await renderer.init();
  const manager = new THREE.LoadingManager().addHandler(/\.exr$/, new EXRLoader());
  const loaded = await new MaterialXLoader(manager).loadAsync("material.mtlx");

  // As in the USD file, the texture coordinates are the rest position in metres.
  const plane = new THREE.PlaneGeometry(40000, 40000, 40, 40);
  plane.setAttribute("uv", plane.getAttribute("position"));
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(-1, -1, 1);
  const scene = new THREE.Scene().add(new THREE.Mesh(plane, loaded.materials.Water), sun);

  const above = new THREE.PerspectiveCamera((2 * Math.atan(reach / 1000) * 180) / Math.PI, 1, 10, 2000);
  above.position.set(0, 0, 1000);
  const deck = new THREE.PerspectiveCamera(30, 1, 1, 30000);
  deck.position.set(0, 0, 20);
  deck.up.set(0, 0, 1);
  deck.lookAt(0, 100, 20 - 100 * Math.tan(Math.PI / 12 + 0.003));

  const views = [];
  const target = new THREE.RenderTarget(side, side, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  for (const camera of [above, deck]) {
    renderer.render(scene, camera);
    views.push([...(await renderer.readRenderTargetPixelsAsync(target, 0, 0, side, side))]);
  }
  return { views, warnings: loaded.warnings.map((warning) => warning.message) };
}

const result = await drawViews().catch((error) => ({ error: error.stack }));
fetch("result", { method: "POST", body: JSON.stringify(result) });
