// Makes a struct a block of uniforms. src/gl/inputs.hpp defines the same for C++.
#define UNIFORMS(Type, name, index)                       \
    layout(std140, binding = index) uniform Type##Block { \
        Type name;                                        \
    };

// Marks a function that src/synth/surface.cpp generates from the shader graph.
#define MODEL
