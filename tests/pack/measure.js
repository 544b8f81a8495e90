// Runs in the browser: draws the example's water from above as heights, asks its height function
// for the same places, and sends both to the test.
import * as THREE from "three";
import { Pack } from "./pack.js";
import { makeWater } from "./water.js";

async function measure() {
  const { times, side, reach } = await (await fetch("asked.json")).json();
  const started = performance.now();
  const pack = await Pack.load("pack/");
  const renderer = new THREE.WebGLRenderer();
  for (const entry of pack.entries) renderer.initTexture(entry.texture);
  const seconds = (performance.now() - started) / 1000;

  const water = makeWater(pack);
  water.material.fragmentShader = "varying vec3 world; void main() { gl_FragColor = vec4(world, 1); }";
  const camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, 1, 100);
  camera.position.y = 50;
  camera.rotation.x = -Math.PI / 2;
  const target = new THREE.WebGLRenderTarget(side, side, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  const points = times.map((time) => {
    pack.setTime(time);
    renderer.render(water, camera);
    const pixels = new Float32Array(4 * side * side);
    renderer.readRenderTargetPixels(target, 0, 0, side, side, pixels);
    return Array.from({ length: side * side }, (_, i) => {
      const [x, y, z] = pixels.subarray(4 * i);
      return [x, -z, y, pack.heightAt(x, z, time)];
    });
  });
  return { seconds, points };
}

const result = await measure().catch((error) => ({ error: error.stack }));
await fetch("result", { method: "POST", body: JSON.stringify(result) });
