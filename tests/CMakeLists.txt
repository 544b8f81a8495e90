find_package(doctest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(ocean-bake-tests ${test_sources})
target_include_directories(ocean-bake-tests PRIVATE .)
target_link_libraries(ocean-bake-tests PRIVATE ocean_bake ocean_layers OpenEXR::OpenEXR doctest::doctest)
target_compile_options(ocean-bake-tests PRIVATE -O1)
set_target_properties(ocean-bake-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(ocean-bake-plain layers/plain_layer.cpp)
target_link_libraries(ocean-bake-plain PRIVATE ocean_cli)

# These take under two minutes in all: ctest --test-dir build -L quick -j 2
set(slow blender boat bounds ships shore shore_seas browser docs farm foam heroes keyframes layering look material packages shot slurm spectra usd variation work)

set(environment "OCEAN_BAKE=$<TARGET_FILE:ocean-bake>" "OCEAN_BAKE_BUILD=${PROJECT_BINARY_DIR}" PYTHONDONTWRITEBYTECODE=1)
if(OCEAN_BAKE_SANITIZE)
  set(left_out "--test-suite-exclude=many bakes")
  # GCC 12's LeakSanitizer can misjudge where a loaded driver's thread-local storage is, and crash on it.
  list(APPEND environment ASAN_OPTIONS=intercept_tls_get_addr=0)
  list(APPEND environment "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")
endif()

# Every file named NAME_test is the suite NAME. It runs in the source folder, finds the program through
# OCEAN_BAKE, and exits with 77 if it cannot run here.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_test.cpp *_test.sh *_test.py)
foreach(suite IN LISTS suites)
  cmake_path(GET suite FILENAME file)
  string(REGEX REPLACE "_test\\..*" "" name "${file}")
  if(file MATCHES "cpp$")
    set(command ocean-bake-tests "--source-file=*/${file}" ${left_out})
  elseif(OCEAN_BAKE_SANITIZE)
    continue()
  elseif(file MATCHES "py$")
    set(command "${GLAD_PYTHON}" "${suite}")
  else()
    set(command bash "${suite}")
  endif()
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    FAIL_REGULAR_EXPRESSION "test cases: +0 " ENVIRONMENT "${environment}")
  if(NOT name IN_LIST slow)
    set_tests_properties(${name} PROPERTIES LABELS quick)
  endif()
endforeach()

# Zink is Mesa's OpenGL on Vulkan. Even in software, it takes the branches that a GPU would.
if(NOT OCEAN_BAKE_SANITIZE)
  foreach(name waves maps order probe pipeline zip_encoder)
    add_test(NAME zink_${name} COMMAND ocean-bake-tests "--source-file=*/${name}_test.cpp"
      "--test-suite-exclude=many bakes" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(zink_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
      "${environment};GALLIUM_DRIVER=zink;LIBGL_ALWAYS_SOFTWARE=1;XDG_RUNTIME_DIR=${PROJECT_BINARY_DIR}")
  endforeach()
endif()
