// Reads a pack, for shaders and for the CPU. X is U, Y is up and Z is -V, in metres.
import * as THREE from "three";

/**
 * An atlas or a still of pack.json, with its picture.
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} file
 * @property {string} [map]
 * @property {number} [tile_size]
 * @property {number} [resolution]
 * @property {number} [tiles]
 * @property {number} side
 * @property {number[]} low
 * @property {number[]} high
 * @property {THREE.Texture} texture
 * @property {Uint8ClampedArray} [bytes]
 */

// Rows of the matrix that takes R, G and B to X, Y and Z.
const AXES = {
  "y-up": [1, 0, 0, 0, 1, 0, 0, 0, 1],
  "z-up": [1, 0, 0, 0, 0, 1, 0, -1, 0],
  "y-up-left": [1, 0, 0, 0, 1, 0, 0, 0, -1],
  "z-up-left": [1, 0, 0, 0, 0, 1, 0, 1, 0],
};
const USED = ["displacement", "normal", "foam", "whitecaps", "variation", "lace"];

/** @param {string} url @returns {Promise<Response>} */
async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot load ${url}. Make it with ocean-bake pack.`);
  return response;
}

/** @param {string} folder @param {Entry} entry */
async function loadPicture(folder, entry) {
  if (!entry.file.endsWith(".png")) throw new Error("This example plays PNG packs. Pack without --format exr.");
  // These are numbers, not colours, so the browser must leave them alone.
  const options = { colorSpaceConversion: "none", premultiplyAlpha: "none" };
  const picture = await createImageBitmap(await (await fetched(folder + entry.file)).blob(), options);
  const isShape = entry.map === "displacement" || entry.name === "variation";
  entry.texture = Object.assign(new THREE.Texture(picture), {
    format: entry.low.length === 1 ? THREE.RedFormat : THREE.RGBAFormat,
    generateMipmaps: !isShape,
    minFilter: isShape ? THREE.LinearFilter : THREE.LinearMipmapLinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
  });
  if (!isShape) return;
  const canvas = new OffscreenCanvas(entry.side, entry.side).getContext("2d", { willReadFrequently: true });
  canvas.drawImage(picture, 0, 0);
  entry.bytes = canvas.getImageData(0, 0, entry.side, entry.side).data;
}

/** @param {Entry} entry @param {number} x @param {number} y In texels from the top left. @returns {THREE.Vector3} */
function bilinear({ bytes, side, low, high }, x, y) {
  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  const wrap = THREE.MathUtils.euclideanModulo;
  const sum = [...low];
  for (const [i, j] of [[0, 0], [1, 0], [0, 1], [1, 1]]) {
    const weight = (1 - Math.abs(x - 0.5 - left - i)) * (1 - Math.abs(y - 0.5 - top - j));
    const texel = 4 * (wrap(top + j, side) * side + wrap(left + i, side));
    for (const c of [0, 1, 2]) sum[c] += (weight * (high[c] - low[c]) * bytes[texel + c]) / 255;
  }
  return new THREE.Vector3(...sum);
}

/** @param {number[]} values @returns {string} */
const vec3 = (values) => `vec3(${values.map((value) => value.toExponential()).join(", ")})`;

export class Pack {
  /** @param {string} folder With its last slash. @returns {Promise<Pack>} */
  static async load(folder) {
    const index = await (await fetched(folder + "pack.json")).json();
    if (!index.atlases?.some((entry) => entry.map === "displacement")) {
      throw new Error("The pack is unfinished, or has no displacement map.");
    }
    const entries = [...index.atlases, ...index.stills].filter((entry) => USED.includes(entry.map ?? entry.name));
    await Promise.all(entries.map((entry) => loadPicture(folder, entry)));
    return new Pack(index, entries);
  }

  /** @param {object} index @param {Entry[]} entries */
  constructor(index, entries) {
    this.index = index;
    this.entries = entries;
    this.variation = entries.find((entry) => entry.name === "variation");
    this.metres = index.units === "cm" ? 0.01 : 1;
    this.uniforms = {
      cells: { value: new THREE.Vector4() },
      blend: { value: 0 },
      drift: { value: new THREE.Vector2() },
      axes: { value: new THREE.Matrix3(...AXES[index.axes]) },
      ...Object.fromEntries(entries.map((entry) => [`${entry.name}Map`, { value: entry.texture }])),
    };
  }

  /** @param {string} map @returns {Entry[]} */
  atlases(map) {
    return this.entries.filter((entry) => entry.map === map);
  }

  /** @param {number} time @returns {{cells: number[][], blend: number}} The two frames about it. */
  framesAt(time) {
    const { frames, columns, loop_seconds: loop } = this.index;
    const place = THREE.MathUtils.euclideanModulo((time / loop) * frames, frames);
    const numbers = [Math.floor(place), (Math.floor(place) + 1) % frames];
    return { cells: numbers.map((n) => [n % columns, Math.floor(n / columns)]), blend: place % 1 };
  }

  /** @param {number} time In seconds from the loop's first frame. */
  setTime(time) {
    const { cells, blend } = this.framesAt(time);
    this.uniforms.cells.value.fromArray(cells.flat());
    this.uniforms.blend.value = blend;
    // Gusts travel at about half the speed of the main waves.
    const { direction, peak_wavelength: length, peak_period: period } = this.index.sea_state;
    const angle = THREE.MathUtils.degToRad(direction);
    this.uniforms.drift.value.set(Math.cos(angle), -Math.sin(angle)).multiplyScalar((0.5 * time * length) / (period || 1));
  }

  /** @param {number} x @param {number} z @param {number} time @returns {THREE.Vector3} Of the water that rests there. */
  displacementAt(x, z, time) {
    const { cells, blend } = this.framesAt(time);
    const { gutter } = this.index;
    const sum = new THREE.Vector3();
    for (const atlas of this.atlases("displacement")) {
      // From the tile's top left, as a picture's rows run.
      const place = [x / atlas.tile_size, z / atlas.tile_size];
      if (this.variation) {
        const bend = bilinear(this.variation, ...place.map((p) => (p / this.variation.tiles) * this.variation.side));
        place[0] += bend.x;
        place[1] -= bend.y;
      }
      const [now, next] = cells.map((cell) =>
        bilinear(atlas, ...place.map((p, i) => cell[i] * (atlas.resolution + 2 * gutter) + gutter + (p - Math.floor(p)) * atlas.resolution)),
      );
      sum.add(now.lerp(next, blend));
    }
    return sum.applyMatrix3(this.uniforms.axes.value).multiplyScalar(this.metres);
  }

  /** @param {number} x @param {number} z @param {number} time @returns {number} Of the surface over that place. */
  heightAt(x, z, time) {
    let moved = new THREE.Vector3();
    const [rest, last] = [new THREE.Vector2(x, z), new THREE.Vector2()];
    for (let step = 0, stride = 0.5; step < 6; ++step) {
      moved = this.displacementAt(rest.x, rest.y, time);
      const miss = new THREE.Vector2(x - rest.x - moved.x, z - rest.y - moved.z);
      stride = miss.dot(last) > 0 ? Math.min(1.3 * stride, 4) : 0.5;
      rest.addScaledVector(last.copy(miss), stride);
    }
    return moved.y;
  }

  /**
   * @returns {string} GLSL with a function for each map, such as normalAt(rest, width), which sums its
   * cascades at a rest position for pixels of that width.
   */
  glsl() {
    const { gutter } = this.index;
    const { variation } = this;
    const decoded = (entry, texel) => `mix(${vec3(entry.low)}, ${vec3(entry.high)}, ${texel})`;
    const term = (atlas) => {
      const value = decoded(atlas, `flipbook(${atlas.name}Map, rest, width, ${vec3([atlas.tile_size, atlas.resolution, atlas.side])})`);
      // Gusts ruffle the last cascade alone.
      const gain = atlas === this.atlases("normal").at(-1) ? " * sqrt(gustAt(rest))" : "";
      if (atlas.map === "normal") return `slope(axes * ${value})${gain}`;
      return atlas.map === "displacement" ? `axes * ${value} * float(${this.metres})` : value;
    };
    const summed = (map) =>
      `vec3 ${map}At(vec2 rest, float width) { return ${["vec3(0)", ...this.atlases(map).map(term)].join(" + ")}; }`;
    return `
      uniform vec4 cells;
      uniform float blend;
      uniform vec2 drift;
      uniform mat3 axes;
      ${this.entries.map((entry) => `uniform sampler2D ${entry.name}Map;`).join("\n")}

      vec3 bend(vec2 place) {
        return ${variation ? decoded(variation, `textureLod(variationMap, place / ${variation.tiles}.0, 0.0).rgb`) : "vec3(0, 0, 1)"};
      }

      float gustAt(vec2 rest) { return bend(3.0 * (rest - drift) / float(${this.atlases("displacement")[0].tile_size})).z; }

      // sizes: the tile's metres, a frame's texels, and the atlas's.
      vec3 flipbook(sampler2D atlas, vec2 rest, float width, vec3 sizes) {
        vec2 place = rest / sizes.x;
        place = fract(place + bend(place).xy * vec2(1, -1));
        vec4 texels = cells * (sizes.y + ${2 * gutter}.0) + ${gutter}.0 + place.xyxy * sizes.y;
        float level = min(log2(width * sizes.y / sizes.x), log2(${gutter}.0));
        return mix(textureLod(atlas, texels.xy / sizes.z, level), textureLod(atlas, texels.zw / sizes.z, level), blend).rgb;
      }

      vec3 slope(vec3 normal) { return vec3(normal.x, 0, normal.z) / max(normal.y, 0.1); }
      ${USED.slice(0, 4).map(summed).join("\n")}`;
  }
}
