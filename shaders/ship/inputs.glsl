#ifndef SHIP_INPUTS_GLSL
#define SHIP_INPUTS_GLSL

// Positions are metres along U and V from the middle of the window's first texel, unless it says
// so.
struct Hull {
    vec4 size;    // Length, beam and draught.
    vec2 centre;  // What is drawn fades out about this.
    vec2 origin;  // Of the positions, in the sea.
    float side;   // The window's.
};
UNIFORMS(Hull, hull, 5)

// The past is divided into spans at fixed times, the nodes. Each node sums the impulses of the two
// adjacent spans, with linear weights.
const int NODE_COUNT = 15;
const int STEPS_PER_SPAN = 24;  // To a span.

// Straight steps of the path within one span. Positions and times are from the earlier node's.
struct Impulses {
    vec4 poses[STEPS_PER_SPAN +
               1];               // At the steps' ends: the position, and the direction of the bow.
    vec4 steps[STEPS_PER_SPAN];  // The middle's time, the duration, the later node's weight, and a
                                 // gain.
    vec4 later;                  // That node's position and time.
    int count;
};
UNIFORMS(Impulses, impulses, 6)

struct WakeHistory {
    vec4 nodes[NODE_COUNT];  // From the latest: the position, the age, and a weight.
    float span;
};
UNIFORMS(WakeHistory, history, 7)

#endif
