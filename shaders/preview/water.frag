// Water: the sky and the sun reflected by Fresnel's law, light scattered back from below, and foam.
#include "common/complex.glsl"
#include "preview/ground.glsl"
#include "preview/scene.glsl"
#include "synth/inputs.glsl"

MODEL void shade(vec3 rest, float width, vec3 to_eye, float range, float height, vec3 colour,
                 float visibility, out vec3 facet, out float variance, out float reflectance,
                 out vec3 body, out vec3 shine, out float whiteness, out float haze);

MODEL void displace(vec3 rest, float width, out vec3 displacement);
MODEL void get_transmission(vec3 rest, float width, vec3 colour, float clarity, out vec3 extinction,
                            out float wetness);

layout(binding = 30) uniform sampler2D surface_samples;

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 pixel;

// Cox and Munk 1954: the sun's glitter on facets whose slopes are Gaussian about `slope`.
float compute_glitter(vec3 to_eye, vec2 slope, float variance, float facing) {
    vec3 facet = normalize(to_eye + scene.sun.xyz);
    vec2 offset = -facet.xy / facet.z - slope;
    float density = exp(-dot(offset, offset) / variance) / (PI * variance);
    float upright = facet.z * facet.z;
    return (0.02 + 0.98 * pow(max(1.0 - dot(facet, scene.sun.xyz), 1e-6), 5.0)) * density /
           (4.0 * upright * upright * max(facing, 0.15));
}

void main() {
    vec4 surface_sample = texelFetch(surface_samples, ivec2(gl_FragCoord.xy), 0);
    vec2 rest = surface_sample.xy;
    float range = surface_sample.z;
    float width = surface_sample.w;
    vec3 to_eye = -normalize(ray);
    vec3 position = vec3(0.0, 0.0, scene.camera.z) - range * to_eye;
    vec3 normal, body, shine;
    float variance, reflectance, whiteness, haze;
    shade(vec3(rest, 0.0), width, to_eye, range, position.z, look.colour.rgb, look.visibility,
          normal, variance, reflectance, body, shine, whiteness, haze);

#if HAS_BED
    vec2 plan_position = position.xy + scene.camera.xy;
    vec3 displacement, extinction;
    float wetness;
    displace(vec3(rest, 0.0), width, displacement);
    get_transmission(vec3(rest, 0.0), width, look.colour.rgb, look.clarity, extinction, wetness);
    float ground = get_ground_height(plan_position);
    float depth = max(displacement.z - ground, 0.0);
    float is_water = smoothstep(0.0, 0.02, depth);
    vec3 upright = get_ground_normal(plan_position);
    body = mix(body, get_ground_albedo(ground, upright) * (1.0 - 0.4 * wetness),
               exp(-2.3 * depth * extinction));
    normal = normalize(mix(upright, normal, is_water));
    reflectance *= is_water;
    whiteness *= is_water;
    shine *= is_water;
    variance += 10.0 * (1.0 - is_water);
#endif

    float facing = max(dot(normal, to_eye), 0.02);
    float sun_cosine = max(dot(normal, scene.sun.xyz), 0.0);
    vec3 mirrored = 2.0 * facing * normal - to_eye;
    mirrored.z = length(vec2(mirrored.z, sqrt(variance)));

    // What a white surface would send back.
    vec3 daylight = mix(vec3(0.9, 1.03, 1.17), vec3(0.9, 0.98, 1.05), scene.overcast) *
                        (0.5 + 1.05 * sun_cosine) +
                    0.22 * get_sunlight() * sun_cosine;
    vec3 water = mix((body + 0.5 * shine) * daylight * 1.2, get_sky_radiance(normalize(mirrored)),
                     reflectance);
    float glint = compute_glitter(to_eye, -normal.xy / normal.z, variance + 0.0004, facing);
    water += get_sunlight() * (1.0 - scene.overcast) * glint * glint / (0.05 + glint);
    // The tone curve lifts thin foam, which is held back to match.
    vec3 lit = mix(water, daylight, whiteness * mix(0.6, 1.0, whiteness));
    pixel = to_display(mix(lit, get_sky_radiance(normalize(vec3(-to_eye.xy, 1e-6))), haze));
}
