cmake_minimum_required(VERSION 3.25)
project(ocean-bake VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Bakes tileable ocean maps to EXR sequences")

option(OCEAN_BAKE_TESTS "Build the tests" OFF)
option(OCEAN_BAKE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
# Assertions stay on in every build: none is in a hot loop.
set(CMAKE_CXX_FLAGS_RELEASE -O3)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A directory at a time: the libraries' headers take far longer to compile than the code does.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(OCEAN_BAKE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  # Under the sanitizers GCC 12 wrongly finds this in <regex>.
  set(sanitizer_warnings -Wno-maybe-uninitialized)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenEXR 3.1 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
include(scripts/cmake/glad.cmake)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" shaders/* presets/*.toml)
file(GLOB model CONFIGURE_DEPENDS scripts/blender/ocean_bake/model/*.py)
add_custom_command(OUTPUT model.json
  COMMAND "${GLAD_PYTHON}" -B "${PROJECT_SOURCE_DIR}/scripts/cmake/export_model.py" model.json
  DEPENDS ${model} VERBATIM)
add_custom_command(OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" -DOUTPUT=embedded.cpp
          -P "${PROJECT_SOURCE_DIR}/scripts/cmake/embed.cmake"
  DEPENDS ${embedded} model.json scripts/cmake/embed.cmake VERBATIM)
set_source_files_properties("${PROJECT_BINARY_DIR}/embedded.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -Wno-overlength-strings)

# A library from a directory of src, and the libraries that it may use.
function(add_component name)
  file(GLOB sources CONFIGURE_DEPENDS "src/${name}/*.cpp")
  add_library(ocean_${name} STATIC ${sources})
  target_link_libraries(ocean_${name} PUBLIC ${ARGN})
endfunction()

add_component(base fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::isal Threads::Threads)
target_sources(ocean_base PRIVATE "${PROJECT_BINARY_DIR}/embedded.cpp")
target_include_directories(ocean_base PUBLIC src shaders)
target_compile_definitions(ocean_base PUBLIC OCEAN_BAKE_VERSION="${PROJECT_VERSION}")
# Without contraction, every processor rounds frequencies and pixels alike.
target_compile_options(ocean_base PUBLIC -ffp-contract=off -fno-math-errno
  -Wall -Wextra -Wpedantic -Wshadow ${sanitizer_warnings})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND fmt_VERSION VERSION_LESS 10)
  # GCC wrongly finds this in fmt 9's parser.
  target_compile_options(ocean_base PUBLIC -Wno-stringop-overflow)
endif()
add_component(platform ocean_base)
add_component(settings ocean_base tomlplusplus::tomlplusplus)
add_component(measured_spectra ocean_settings)
add_component(sea ocean_measured_spectra)
add_component(gl ocean_platform glad glm::glm)
add_component(fft ocean_gl)
add_component(foam ocean_sea ocean_gl)
add_component(statistics ocean_foam)
add_component(validation ocean_statistics)
add_component(shader_graph ocean_base)
add_component(synth ocean_statistics ocean_shader_graph ocean_fft Eigen3::Eigen)
add_component(output ocean_settings ocean_platform OpenEXR::OpenEXRCore Imath::Imath PkgConfig::isal PkgConfig::stb glm::glm
  ${CMAKE_DL_LIBS})
add_component(store ocean_output)
add_component(scene ocean_synth ocean_store ocean_validation)
add_component(bake ocean_scene)
add_component(ship ocean_synth)
add_component(shore ocean_synth Eigen3::Eigen OpenEXR::OpenEXR PkgConfig::stb)
# An object library, since ocean_scene calls it and the tests substitute their own registry.
add_library(ocean_layers OBJECT src/layers/registry.cpp)
target_link_libraries(ocean_layers PUBLIC ocean_ship ocean_shore)
add_component(preview ocean_ship ocean_shore ocean_output)
add_component(pack ocean_store)
add_component(usd ocean_store ocean_shader_graph)
add_component(volume ocean_synth ocean_store)

# The tests link these with a layer type of their own.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_library(ocean_cli OBJECT ${cli_sources})
target_link_libraries(ocean_cli PUBLIC ocean_bake ocean_preview ocean_pack ocean_usd ocean_volume CLI11::CLI11)
add_executable(ocean-bake)
target_link_libraries(ocean-bake PRIVATE ocean_cli ocean_layers)
# Complex products need not look for infinities.
target_compile_options(ocean_shore PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
target_compile_definitions(ocean_shore PRIVATE EIGEN_NO_DEBUG)
if(OCEAN_BAKE_SANITIZE)
  # Eigen 3.4 loads a complex<float>, which is aligned to 4 bytes, through a pointer to double.
  target_compile_options(ocean_shore PRIVATE -fno-sanitize=alignment)
endif()
# Nothing in these is hot, and CLI11 and JSON take a long time to optimise.
foreach(target ocean_cli ocean_bake ocean_scene ocean_shader_graph ocean_statistics ocean_validation
    ocean_platform ocean_settings ocean_store ocean_usd)
  target_compile_options(${target} PRIVATE -O1)
endforeach()

include(scripts/cmake/vdb.cmake)
include(scripts/cmake/install.cmake)
if(OCEAN_BAKE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
