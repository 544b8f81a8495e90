// The water's mesh and look, and the sky that it reflects.
import * as THREE from "three";

export const SUN = new THREE.Vector3(-0.55, 0.5, -0.67).normalize();

const SKY = `
  const vec3 SUN = vec3(${SUN.toArray()});
  vec3 sky(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    return mix(mix(vec3(0.07, 0.2, 0.5), vec3(0.25, 0.46, 0.8), pow(low, 3.0)), vec3(0.7, 0.8, 0.9), pow(low, 16.0));
  }`;

/** @returns {THREE.Mesh} */
export function makeSky() {
  const material = new THREE.ShaderMaterial({
    side: THREE.BackSide,
    depthWrite: false,
    vertexShader: `
      varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1)).xyww;
      }`,
    fragmentShader: `
      varying vec3 direction;
      ${SKY}
      void main() { gl_FragColor = linearToOutputTexel(vec4(sky(normalize(direction)), 1)); }`,
  });
  return Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), material), { frustumCulled: false, renderOrder: -1 });
}

/** @param {import("./pack.js").Pack} pack @returns {THREE.Mesh} Finest at the origin, and out to the horizon. */
export function makeWater(pack) {
  const tile = pack.atlases("displacement")[0].tile_size;
  const geometry = new THREE.PlaneGeometry(2, 2, 400, 400).rotateX(-Math.PI / 2);
  const places = geometry.attributes.position.array;
  places.forEach((p, i) => (places[i] = tile * (0.5 * p + p ** 5 + 80 * p ** 31)));

  const shared = `
    varying vec2 rest;
    varying vec3 world;
    const float TILE = float(${tile});
    ${pack.glsl()}`;
  const foam = pack.atlases("whitecaps").length ? "dot(whitecapsAt(rest, width), vec3(1, 1, 0.5))" : "foamAt(rest, width).r";
  const material = new THREE.ShaderMaterial({
    uniforms: pack.uniforms,
    vertexShader: `
      ${shared}
      void main() {
        rest = position.xz;
        world = position + displacementAt(rest, 1e-6) * (1.0 - smoothstep(TILE, 3.0 * TILE, length(rest)));
        gl_Position = projectionMatrix * viewMatrix * vec4(world, 1);
      }`,
    fragmentShader: `
      ${shared}
      ${SKY}
      void main() {
        float width = sqrt(length(dFdx(rest)) * length(dFdy(rest)));
        // Past the last mip level that the gutter protects, the waves fade and the sun blurs.
        float seen = 1.0 / (1.0 + 25.0 * width / TILE);
        float gust = gustAt(rest);
        vec3 tilt = ${pack.atlases("normal").length ? "normalAt(rest, width)" : "slope(normalize(cross(dFdx(world), dFdy(world))))"};
        ${pack.atlases("normal").length ? `
        // The same waves, smaller and turned, stand for the ripples that the pack cannot hold.
        const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
        tilt += 0.75 * sqrt(gust) * normalAt(TURN * rest * 3.7, 3.7 * width) / (1.0 + width);
        tilt += 0.6 * sqrt(gust) * normalAt(rest * TURN * 13.3, 13.3 * width) / (1.0 + 6.0 * width);` : ""}
        vec3 up = normalize(tilt * seen + vec3(0, 1, 0));
        vec3 toEye = normalize(cameraPosition - world);
        vec3 mirrored = reflect(-toEye, up);
        mirrored.y = length(vec2(mirrored.y, 0.14));
        float fresnel = 0.02 + 0.55 * pow(1.0 - max(dot(up, toEye), 0.0), 4.0);
        vec3 colour = mix(vec3(0.002, 0.016, 0.036) * (0.4 + 1.2 * dot(up, SUN)), sky(normalize(mirrored)), fresnel);
        colour += 0.7 * seen * seen * pow(max(dot(up, normalize(toEye + SUN)), 0.0), 900.0 * seen * seen + 30.0);

        float amount = min(1.9 * gust * ${foam}, 0.8);
        ${pack.uniforms.laceMap ? `
        float reach = 1.0 + sqrt(min(2.0 * amount, 1.0)) - sqrt(min(2.0 - 2.0 * amount, 1.0));
        float threads = clamp(reach - 0.65 * texture(laceMap, rest / 9.1).g - 0.35 * texture(laceMap, rest / 2.3).g, 0.0, 1.0);
        amount = mix(threads, amount, smoothstep(0.02, 0.15, width));` : ""}
        colour = mix(colour, vec3(0.8, 0.83, 0.85), amount);
        colour = mix(colour, sky(vec3(0)), 1.0 - exp(-length(rest) / (80.0 * TILE)));
        gl_FragColor = linearToOutputTexel(vec4(colour, 1));
      }`,
  });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
}
