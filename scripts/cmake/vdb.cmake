# The module that `volume` loads. Without OpenVDB, all else is built.
find_library(OPENVDB_LIBRARY openvdb)
find_library(TBB_LIBRARY tbb)
# OpenVDB's headers need Boost's, and its package does not bring them.
find_path(BOOST_HEADERS boost/version.hpp)
if(OPENVDB_LIBRARY AND TBB_LIBRARY AND BOOST_HEADERS AND NOT OCEAN_BAKE_SANITIZE)
  add_library(ocean-bake-vdb MODULE src/vdb/encoder.cpp)
  target_include_directories(ocean-bake-vdb PRIVATE src)
  target_compile_options(ocean-bake-vdb PRIVATE -O1 -DNDEBUG -fvisibility-inlines-hidden -Wall -Wextra)
  target_link_libraries(ocean-bake-vdb PRIVATE "${OPENVDB_LIBRARY}" "${TBB_LIBRARY}")
  add_dependencies(ocean-bake ocean-bake-vdb)
  set_target_properties(ocean-bake PROPERTIES BUILD_RPATH "$ORIGIN")
endif()
