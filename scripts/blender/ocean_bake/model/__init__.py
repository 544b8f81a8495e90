"""What every host shares: a bake's manifest, and the one source of its surface and its look.

Nothing here needs Blender. Houdini's script takes this folder as it is, and the build turns the
source into a graph for the program, which makes GLSL of it.
"""
