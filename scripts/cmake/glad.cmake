# The OpenGL and EGL loader, generated offline by glad 2. It opens libEGL at run time, so the program
# starts, and can say what is missing, on a machine without one.
function(has_glad result python)
  execute_process(COMMAND "${python}" -c "import glad.generator" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(GLAD_PYTHON python3 VALIDATOR has_glad REQUIRED DOC "A Python that has glad 2")

set(glad_dir "${PROJECT_BINARY_DIR}/glad")
# With only NVIDIA's driver, EGL names device_base and not the two extensions that it stands for.
set(glad_extensions GL_AMD_pinned_memory
  EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_base
  EGL_EXT_platform_device EGL_MESA_platform_surfaceless EGL_NV_device_cuda)
list(JOIN glad_extensions "," glad_extensions)
add_custom_command(OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/src/egl.c"
  COMMAND "${GLAD_PYTHON}" -m glad --quiet --reproducible --api gl:core=4.5,egl=1.5
          --extensions ${glad_extensions} --out-path "${glad_dir}" c --loader
  VERBATIM)
add_library(glad STATIC "${glad_dir}/src/gl.c" "${glad_dir}/src/egl.c")
set_target_properties(glad PROPERTIES UNITY_BUILD OFF)
target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/include")
target_link_libraries(glad PUBLIC ${CMAKE_DL_LIBS})
